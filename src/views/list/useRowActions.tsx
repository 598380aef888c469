import { useNavigate } from 'ra-core';
import { useState, type ReactElement } from 'react';
import { can } from '../../access/permissions';
import { useSession } from '../../authProvider/session';
import type { Label } from '../../config/label';
import { dataProvider } from '../../dataProvider';
import { confirm, toast } from '../../feedback';
import { say } from '../../i18n/say';
import { formOf, type Action } from '../../manifest/actions';
import { applies, defaultsOf } from '../../manifest/record';
import type { Resource, Row } from '../../manifest/resource';
import { useExtension, type ListTools } from '../extension';
import { ActionDialog } from '../form/ActionDialog';
import type { Opened } from '../panel';
import { inputsOfRow } from '../shownFields';
import { useReceipt } from '../useReceipt';

export interface RowAction {
  /** The right that it needs. */
  readonly name: string;
  readonly label: Label;
  readonly run: (row: Row) => void;
  readonly danger?: boolean;
  /** Whether this row has it. Every row does by default. */
  readonly offered?: (row: Row) => boolean;
  /** Behind the row's "more" button. */
  readonly inMenu?: boolean;
}

interface RowActions {
  readonly actions: readonly RowAction[];
  /** To be rendered. */
  readonly overlay: ReactElement | undefined;
}

/** What this user can do to a row: view, edit, the manifest's own actions, and delete. */
export function useRowActions(
  resource: Resource,
  open: (opened: Opened) => void,
  deleteRows: (rows: readonly Row[]) => Promise<void>,
): RowActions {
  const { viewer } = useSession();
  const navigate = useNavigate();
  const { rowActions, allows } = useExtension();
  const { receipt, acknowledge } = useReceipt();
  const [dialog, setDialog] = useState<ReactElement>();

  const perform = async (name: string, action: Action, row: Row): Promise<void> => {
    const form = formOf(resource, action, row);
    if (inputsOfRow(form, viewer, defaultsOf(form)).length > 0) {
      const close = (): void => setDialog(undefined);
      return setDialog(<ActionDialog {...{ resource, name, action, row }} onClose={close} />);
    }
    const title = `${say(action.label)} · ${row.displayName}`;
    if (action.confirm && !(await confirm({ title, message: say(action.confirm) }))) {
      return;
    }
    // The data provider tells the user of a refusal.
    const answer = await dataProvider.runAction(resource.name, row.id, name).catch(() => undefined);
    if (answer) {
      toast(say(['操作成功', 'Done']), 'success');
      await acknowledge(answer.data);
    }
  };

  const generated: RowAction[] = [
    { name: 'read', label: ['详情', 'View'], run: (row) => open({ page: 'show', row }) },
    { name: 'update', label: ['编辑', 'Edit'], run: (row) => open({ page: 'edit', row }) },
    ...Object.entries(resource.actions).map(([name, action]) => ({
      name,
      label: action.label,
      run: (row: Row) => void perform(name, action, row),
      offered: (row: Row) => applies(action, row),
    })),
    {
      name: 'delete',
      label: ['删除', 'Delete'],
      run: (row) => void deleteRows([row]),
      danger: true,
    },
  ];
  const tools: ListTools = {
    viewer,
    navigate,
    show: (render) => setDialog(render(() => setDialog(undefined))),
  };
  const actions = (rowActions?.(generated, tools) ?? generated)
    .filter(({ name }) => can(viewer, name, resource))
    .map((action) => ({
      ...action,
      offered: (row: Row) =>
        (allows?.(action.name, row) ?? true) && (action.offered?.(row) ?? true),
    }));
  return { actions, overlay: receipt ?? dialog };
}

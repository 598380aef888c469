import MoreHoriz from '@mui/icons-material/MoreHoriz';
import { IconButton, Menu, MenuItem } from '@mui/material';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import { Button, useListContext, useNavigate } from 'react-admin';
import type { Label } from '@/config';
import { actionForm, type Action } from '../../core/actions';
import { copyPath, filledPath, pathTo } from '../../core/paths';
import { can } from '../../core/permissions';
import { applies, newRowValues } from '../../core/record';
import type { Resource, Row } from '../../core/resource';
import { useApi, useViewer } from '../api/providers';
import { useExtension, type ListTools } from '../extension';
import { confirm, toast } from '../feedback';
import { useReceipt } from '../form/useReceipt';
import { useSay } from '../i18n/say';
import { inputsOfRow } from '../kinds/shownFields';
import { useFilters } from './SearchCard';
import { useReopening, type Opened } from './useReopening';

const OutcomeDialog = lazy(() => import('./OutcomeDialog'));
const ActionDialog = lazy(async () => ({
  default: (await import('../form/ActionDialog')).ActionDialog,
}));

interface DeclaredActions {
  /** Without a row, the user is asked which one, by the action's `by` field. */
  readonly start: (name: string, action: Action, row?: Row) => void;
  /** The dialog that is open, for the list to draw. */
  readonly overlay: ReactElement;
}

/** Takes the user through an action of the manifest: its questions, the call, and its outcome. */
export function useDeclaredActions(
  resource: Resource,
  keptAs = 'action',
  onDone?: () => void,
): DeclaredActions {
  const say = useSay();
  const api = useApi();
  const viewer = useViewer();
  const navigate = useNavigate();
  const { receipt, acknowledge } = useReceipt();
  const [asking, setAsking] = useState<{ name: string; action: Action; row?: Row }>();
  const [outcome, setOutcome] = useState<{ action: Action; answer: Row }>();

  const opened = asking && { dialog: asking.name, rows: asking.row ? [asking.row] : [] };
  useReopening(keptAs, resource, opened, ({ dialog: name, rows: [row] }) => {
    const action = resource.actions[name];
    setAsking(action && { name, action, row });
  });

  const finish = async (action: Action, answer: Row): Promise<void> => {
    onDone?.();
    await acknowledge(answer);
    setOutcome(action.shows && { action, answer });
    const path = action.opens && filledPath(action.opens, answer);
    if (path) {
      navigate(path);
    }
  };

  const perform = async (name: string, action: Action, row: Row): Promise<void> => {
    const title = `${say(action.label)} · ${row.displayName}`;
    if (action.confirm && !(await confirm({ title, message: say(action.confirm) }))) {
      return;
    }
    // The data provider tells the user of a refusal.
    const answer = await api.runAction(resource.name, row.id, name).catch(() => undefined);
    if (answer) {
      toast(say(['操作成功', 'Done']), 'success');
      await finish(action, answer.data);
    }
  };

  return {
    start(name, action, row) {
      const form = actionForm(resource, action, row);
      const asksNothing = inputsOfRow(form, viewer, newRowValues(form)).length === 0;
      return row && asksNothing
        ? void perform(name, action, row)
        : setAsking({ name, action, row });
    },
    overlay: (
      <Suspense>
        {asking && (
          <ActionDialog
            {...asking}
            resource={resource}
            onAnswer={(answer) => void finish(asking.action, answer)}
            onClose={() => setAsking(undefined)}
          />
        )}
        {receipt}
        {outcome && <OutcomeDialog {...outcome} onClose={() => setOutcome(undefined)} />}
      </Suspense>
    ),
  };
}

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

/** An action that starts by asking which row it is for. */
export interface ToolbarAction {
  readonly label: Label;
  readonly run: () => void;
}

interface RowActions {
  readonly actions: readonly RowAction[];
  readonly toolbarActions: readonly ToolbarAction[];
  /** The dialog that an action has opened, for the list to draw. */
  readonly overlay: ReactElement;
}

/** What this user can do to a row: view, edit, the manifest's own actions, and delete. */
export function useRowActions(
  resource: Resource,
  deleteRow: (row: Row) => Promise<void>,
): RowActions {
  const viewer = useViewer();
  const navigate = useNavigate();
  const { rowActions, allows } = useExtension();
  const { data: rows } = useListContext<Row>();
  const [filters] = useFilters();
  const declared = useDeclaredActions(resource);
  const [dialog, setDialog] = useState<ReactElement>();
  const [lastRun, setLastRun] = useState<Opened>();

  const generated: RowAction[] = [
    {
      name: 'read',
      label: ['详情', 'View'],
      run: (row) => navigate(pathTo(resource, 'show', row)),
    },
    {
      name: 'update',
      label: ['编辑', 'Edit'],
      run: (row) => navigate(pathTo(resource, 'edit', row)),
    },
    {
      name: 'create',
      label: ['复制', 'Copy'],
      run: (row) => navigate(copyPath(resource, row)),
      offered: () => Boolean(resource.copy),
    },
    ...Object.entries(resource.actions).map(([name, action]) => ({
      name,
      label: action.label,
      run: (row: Row) => declared.start(name, action, row),
      offered: (row: Row) => applies(action, row),
    })),
    ...(resource.links ?? []).map(({ label, to }) => ({
      name: 'read',
      label,
      run: (row: Row) => navigate(filledPath(to, row) ?? to),
      offered: (row: Row) => filledPath(to, row) !== undefined,
    })),
    {
      name: 'delete',
      label: ['删除', 'Delete'],
      run: (row) => void deleteRow(row),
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
      run(row: Row) {
        setLastRun({ dialog: action.label[1], rows: [row] });
        action.run(row);
      },
      offered: (row: Row) =>
        (allows?.(action.name, row) ?? true) && (action.offered?.(row) ?? true),
    }));
  useReopening('dialog', resource, dialog && lastRun, ({ dialog: label, rows: [row] }) => {
    if (row) {
      actions.find((action) => action.label[1] === label)?.run(row);
    }
  });
  // A scanned address has named the row already, so it is not asked for again.
  const named = (by = ''): Row | undefined => rows?.find((row) => row[by] === filters[by]);
  const toolbarActions = Object.entries(resource.actions)
    .filter(([name, { by }]) => by && can(viewer, name, resource))
    .map(([name, action]) => ({
      label: action.label,
      run: () => declared.start(name, action, named(action.by)),
    }));
  return { actions, toolbarActions, overlay: dialog ?? declared.overlay };
}

interface RowButtonsProps {
  readonly row: Row;
  readonly actions: readonly RowAction[];
}

function RowMenu({ row, actions, name }: RowButtonsProps & { name: Label }): ReactElement {
  const say = useSay();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <IconButton
        size="small"
        aria-label={say(name)}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <MoreHoriz fontSize="small" />
      </IconButton>
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(null)}>
          {actions.map(({ label, run, danger }) => (
            <MenuItem
              key={label[1]}
              sx={{ color: danger ? 'error.main' : undefined }}
              onClick={() => {
                setAnchor(null);
                run(row);
              }}
            >
              {say(label)}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}

/**
 * A row's actions. The lesser ones are in a menu, and on a narrow screen they all are. ShowButton
 * and EditButton cannot stand in a menu, and would appear only after their row, once access is checked.
 */
export function RowButtons({
  row,
  actions,
  narrow,
}: RowButtonsProps & { narrow: boolean }): ReactElement {
  const say = useSay();
  const offered = actions.filter((action) => action.offered?.(row) ?? true);
  const lesser = offered.filter(({ inMenu }) => inMenu);
  if (narrow) {
    return <RowMenu row={row} actions={offered} name={['操作', 'Actions']} />;
  }
  return (
    <>
      {offered
        .filter(({ inMenu }) => !inMenu)
        .map(({ label, run, danger }) => (
          <Button
            key={label[1]}
            label={<>{say(label)}</>}
            size="small"
            color={danger ? 'error' : 'primary'}
            onClick={() => run(row)}
          />
        ))}
      {lesser.length > 0 && <RowMenu row={row} actions={lesser} name={['更多', 'More']} />}
    </>
  );
}

import MoreHoriz from '@mui/icons-material/MoreHoriz';
import IconButton from '@mui/material/IconButton';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactElement } from 'react';
import { Button, useNavigate } from 'react-admin';
import type { Label } from '../../../config/label';
import { filledPath, pathTo } from '../../core/paths';
import { can } from '../../core/permissions';
import { applies } from '../../core/record';
import type { Resource, Row } from '../../core/resource';
import { useViewer } from '../api/providers';
import { useExtension, type ListTools } from '../extension';
import { useSay } from '../i18n/say';
import { useDeclaredActions } from './useDeclaredActions';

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
  deleteRows: (rows: readonly Row[]) => Promise<void>,
): RowActions {
  const viewer = useViewer();
  const navigate = useNavigate();
  const { rowActions, allows } = useExtension();
  const declared = useDeclaredActions(resource);
  const [dialog, setDialog] = useState<ReactElement>();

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
  const toolbarActions = Object.entries(resource.actions)
    .filter(([name, { by }]) => by && can(viewer, name, resource))
    .map(([name, action]) => ({ label: action.label, run: () => declared.start(name, action) }));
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

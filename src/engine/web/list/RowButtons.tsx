import MoreHoriz from '@mui/icons-material/MoreHoriz';
import IconButton from '@mui/material/IconButton';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactElement } from 'react';
import type { Label } from '../../../config/label';
import type { Row } from '../../core/resource';
import { useSay } from '../i18n/say';
import type { RowAction } from './useRowActions';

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

/** A row's actions. The lesser ones are in a menu, and on a narrow screen they all are. */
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
          <button
            key={label[1]}
            type="button"
            className={danger ? 'action danger' : 'action'}
            onClick={() => run(row)}
          >
            {say(label)}
          </button>
        ))}
      {lesser.length > 0 && <RowMenu row={row} actions={lesser} name={['更多', 'More']} />}
    </>
  );
}

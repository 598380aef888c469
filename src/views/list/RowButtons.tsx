import MoreHoriz from '@mui/icons-material/MoreHoriz';
import Button from '@mui/material/Button';
import IconButton from '@mui/material/IconButton';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useSay } from '../../i18n/say';
import type { Row } from '../../manifest/resource';
import type { RowAction } from './useRowActions';

interface RowButtonsProps {
  readonly row: Row;
  readonly actions: readonly RowAction[];
}

export function RowButtons({ row, actions }: RowButtonsProps): ReactNode {
  const say = useSay();
  return actions.map(({ name, label, run, danger }) => (
    <Button
      key={name}
      size="small"
      variant="text"
      color={danger ? 'error' : 'primary'}
      onClick={() => run(row)}
    >
      {say(label)}
    </Button>
  ));
}

/** The same actions behind one button, where there is no room for them all. */
export function RowMenu({ row, actions }: RowButtonsProps): ReactElement {
  const say = useSay();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <IconButton
        size="small"
        aria-label={say(['操作', 'Actions'])}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <MoreHoriz fontSize="small" />
      </IconButton>
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(null)}>
          {actions.map(({ name, label, run, danger }) => (
            <MenuItem
              key={name}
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

import CheckBox from '@mui/icons-material/CheckBox';
import CheckBoxOutlineBlank from '@mui/icons-material/CheckBoxOutlineBlank';
import ViewColumnOutlined from '@mui/icons-material/ViewColumnOutlined';
import Divider from '@mui/material/Divider';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactElement } from 'react';
import { useSay } from '../i18n/say';
import { ToolButton } from './ToolButton';
import type { Columns } from './useColumns';

export function ColumnMenu({ columns }: { readonly columns: Columns }): ReactElement {
  const say = useSay();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <ToolButton
        label={['显隐列', 'Columns']}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <ViewColumnOutlined fontSize="small" />
      </ToolButton>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        {columns.all.map((column) => {
          const shown = columns.visible.includes(column);
          return (
            <MenuItem
              key={column.name}
              dense
              role="menuitemcheckbox"
              aria-checked={shown}
              disabled={shown && columns.visible.length === 1}
              onClick={() => columns.setVisible(column.name, !shown)}
              sx={{ gap: 1 }}
            >
              {shown ? (
                <CheckBox fontSize="small" color="primary" />
              ) : (
                <CheckBoxOutlineBlank fontSize="small" color="action" />
              )}
              {say(column.label)}
            </MenuItem>
          );
        })}
        <Divider />
        <MenuItem dense onClick={columns.reset}>
          {say(['恢复默认', 'Restore defaults'])}
        </MenuItem>
      </Menu>
    </>
  );
}

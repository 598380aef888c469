// Which of a list's columns are on show: the user's choice, its menu, and how it is remembered.
import CheckBox from '@mui/icons-material/CheckBox';
import CheckBoxOutlineBlank from '@mui/icons-material/CheckBoxOutlineBlank';
import ViewWeek from '@mui/icons-material/ViewWeek';
import { Box, Button, MenuItem, MenuList, Popover, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { isFoundIn } from '@/config';
import { readStored, writeStored } from '../browser/storage';
import { useSay } from '../i18n/say';
import { useTab } from '../useTab';
import { ToolButton } from '../widgets/ToolButton';
import type { Column } from './columns';

/** The user's departures from the default, such as `{ address: true }`. */
type Departures = Readonly<Partial<Record<string, boolean>>>;

export interface ColumnChoice {
  readonly all: readonly Column[];
  readonly visible: readonly Column[];
  readonly toggle: (column: Column) => void;
  readonly reset: () => void;
}

/** Only departures are stored, so a column that a manifest gains later starts as the manifest says. */
export function useColumnChoice(all: readonly Column[]): ColumnChoice {
  const key = `columns-${useTab().routeName}` as const;
  const [departures, setDepartures] = useState(() => (readStored(key) ?? {}) as Departures);
  const choose = (chosen: Departures): void => {
    writeStored(key, chosen);
    setDepartures(chosen);
  };
  const isShown = ({ name, optional }: Column): boolean => departures[name] ?? !optional;
  return {
    all,
    visible: all.filter(isShown),
    toggle(column) {
      const { name, optional = false } = column;
      choose({ ...departures, [name]: isShown(column) === optional ? undefined : optional });
    },
    reset: () => choose({}),
  };
}

function ColumnsMenu({ all, visible, toggle, reset }: ColumnChoice): ReactElement {
  const say = useSay();
  const [sought, setSought] = useState('');
  const hint = say(['搜索列', 'Search columns']);
  const matching = all.filter(({ label }) => isFoundIn(say(label), sought));
  return (
    <Box sx={{ display: 'grid', p: 1, width: 220 }}>
      <TextField
        variant="outlined"
        placeholder={hint}
        value={sought}
        onChange={({ target }) => setSought(target.value)}
        slotProps={{ htmlInput: { 'aria-label': hint } }}
      />
      <MenuList>
        {matching.map((column) => {
          const shown = visible.includes(column);
          return (
            <MenuItem
              key={column.name}
              dense
              role="menuitemcheckbox"
              aria-checked={shown}
              disabled={shown && visible.length === 1}
              onClick={() => toggle(column)}
              sx={{ gap: 1, whiteSpace: 'normal' }}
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
      </MenuList>
      <Button variant="text" onClick={reset}>
        {say(['恢复默认', 'Reset'])}
      </Button>
    </Box>
  );
}

/**
 * Not react-admin's `ColumnsButton`. Its entries are drawn through a portal from the table, so
 * their key presses go to the table, and Escape never reaches the menu while one has the focus.
 */
export function ChooseColumnsButton({ choice }: { readonly choice: ColumnChoice }): ReactElement {
  const [anchor, setAnchor] = useState<HTMLElement>();
  return (
    <>
      <ToolButton
        label={['显隐列', 'Columns']}
        aria-haspopup="menu"
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
      >
        <ViewWeek />
      </ToolButton>
      {anchor && (
        <Popover
          open
          anchorEl={anchor}
          anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
          onClose={() => setAnchor(undefined)}
        >
          <ColumnsMenu {...choice} />
        </Popover>
      )}
    </>
  );
}

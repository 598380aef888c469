// Which of a list's columns are on show: the user's choice, its menu, and how it is remembered.
import CheckBox from '@mui/icons-material/CheckBox';
import CheckBoxOutlineBlank from '@mui/icons-material/CheckBoxOutlineBlank';
import { MenuItem, Tooltip } from '@mui/material';
import {
  useEffect,
  useEffectEvent,
  useId,
  useState,
  type KeyboardEvent as ReactKeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import {
  ColumnsButton,
  memoryStore,
  useDataTableColumnFilterContext,
  useDataTableRenderContext,
  useStore,
  useTranslate,
  type Store,
} from 'react-admin';
import { isFoundIn } from '@/config';
import { readStored, writeStored } from '../browser/storage';
import { useSay } from '../i18n/say';
import { useTab } from '../useTab';
import { AsOnDesktop } from '../widgets/AsOnDesktop';
import type { Column } from './columns';

export interface ColumnChoice {
  readonly all: readonly Column[];
  readonly visible: readonly Column[];
  /** Where DataTable keeps the names of the hidden columns. */
  readonly store: Store;
  /** Also ties the table to its button, by an element id, so no two tabs may share it. */
  readonly storeKey: string;
  /** The menu stays in the page while closed, so it is filled only once the user nears its button. */
  readonly menuWanted: boolean;
  readonly wantMenu: () => void;
}

/**
 * Local storage holds only the user's departures from the default, such as `{ address: true }`, so
 * a column that a manifest gains later starts as the manifest says.
 */
export function useColumnChoice(all: readonly Column[]): ColumnChoice {
  const key = `columns-${useTab().routeName}` as const;
  const storeKey = useId();
  const [hidden, setHidden] = useState(() => {
    const shown = (readStored(key) ?? {}) as Record<string, boolean>;
    return all.filter(({ name, optional }) => !(shown[name] ?? !optional)).map(({ name }) => name);
  });
  const [store] = useState(() => memoryStore({ [storeKey]: hidden }));
  const remember = useEffectEvent((names: string[]): void => {
    const departures = all.filter(
      ({ name, optional = false }) => names.includes(name) !== optional,
    );
    writeStored(
      key,
      Object.fromEntries(departures.map(({ name, optional }) => [name, !!optional])),
    );
    setHidden(names);
  });
  useEffect(() => store.subscribe(storeKey, remember), [store, storeKey]);
  const [menuWanted, setMenuWanted] = useState(false);
  return {
    all,
    visible: all.filter(({ name }) => !hidden.includes(name)),
    store,
    storeKey,
    menuWanted,
    wantMenu: () => setMenuWanted(true),
  };
}

export function ChooseColumnsButton({ choice }: { readonly choice: ColumnChoice }): ReactElement {
  return (
    <AsOnDesktop>
      <Tooltip title={useTranslate()('ra.action.select_columns')}>
        <ColumnsButton
          storeKey={choice.storeKey}
          aria-haspopup="menu"
          onPointerEnter={choice.wantMenu}
          onFocus={choice.wantMenu}
        />
      </Tooltip>
    </AsOnDesktop>
  );
}

/** The menu is filled through a portal from the table, so its keys come here and not to its popover. */
export function passEscapeToMenu({ storeKey }: ColumnChoice, event: ReactKeyboardEvent): void {
  const menu = document.getElementById(`${storeKey}-columnsSelector`);
  if (event.key === 'Escape' && menu?.contains(event.target as Node)) {
    menu.dispatchEvent(new KeyboardEvent('keydown', event.nativeEvent));
  }
}

/**
 * A child of DataTable that fills the menu of ColumnsButton. react-admin's own entries are switches
 * inside options inside a menu, which a screen reader cannot work, and let every column be hidden.
 */
export function ColumnToggles({ choice }: { readonly choice: ColumnChoice }): ReactNode {
  return useDataTableRenderContext() === 'columnsSelector' && <Toggles {...choice} />;
}

function Toggles({ all, visible, storeKey }: ColumnChoice): ReactNode {
  const say = useSay();
  const [hidden = [], setHidden] = useStore<string[]>(storeKey);
  const sought = useDataTableColumnFilterContext() ?? '';
  const matching = all.filter(({ label }) => isFoundIn(say(label), sought));
  return matching.map(({ name, label }) => {
    const shown = !hidden.includes(name);
    return (
      <MenuItem
        key={name}
        dense
        role="menuitemcheckbox"
        aria-checked={shown}
        disabled={shown && visible.length === 1}
        onClick={() =>
          setHidden(shown ? [...hidden, name] : hidden.filter((other) => other !== name))
        }
        sx={{ gap: 1 }}
      >
        {shown ? (
          <CheckBox fontSize="small" color="primary" />
        ) : (
          <CheckBoxOutlineBlank fontSize="small" color="action" />
        )}
        {say(label)}
      </MenuItem>
    );
  });
}

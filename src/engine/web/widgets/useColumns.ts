import { useState } from 'react';
import type { Label } from '../../../config/label';
import { readStored, writeStored } from '../browser/storage';
import { useTab } from '../useTab';

export interface ColumnChoice {
  readonly name: string;
  readonly label: Label;
  /** Hidden until the user asks for it. */
  readonly optional: boolean;
}

export interface Columns<Column extends ColumnChoice = ColumnChoice> {
  readonly all: readonly Column[];
  readonly visible: readonly Column[];
  readonly setVisible: (name: string, visible: boolean) => void;
  readonly reset: () => void;
}

/** Which columns are shown. Only the user's departures from the default are remembered, by route. */
export function useColumns<Column extends ColumnChoice>(all: readonly Column[]): Columns<Column> {
  const key = `columns-${useTab().routeName}` as const;
  const [chosen, setChosen] = useState(() => (readStored(key) ?? {}) as Record<string, boolean>);
  const remember = (next: Record<string, boolean>): void => {
    setChosen(next);
    writeStored(key, next);
  };
  return {
    all,
    visible: all.filter(({ name, optional }) => chosen[name] ?? !optional),
    setVisible: (name, visible) => remember({ ...chosen, [name]: visible }),
    reset: () => remember({}),
  };
}

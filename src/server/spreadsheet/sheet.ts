export interface Cell {
  readonly type: 'text' | 'number' | 'date';
  /** Trimmed and never empty. A date is `yyyy-mm-dd`, and a number is written without its format. */
  readonly text: string;
}

export interface SheetRow {
  /** As the spreadsheet numbers it. */
  readonly number: number;
  /** Every place in a merged range holds the same object. */
  readonly cells: readonly (Cell | undefined)[];
}

export interface Sheet {
  readonly name: string;
  readonly hidden: boolean;
  /** Only those that hold something. */
  readonly rows: readonly SheetRow[];
}

/** A row's cells, a merged range counting once. */
export function distinctCells({ cells }: SheetRow): Cell[] {
  return [...new Set(cells)].filter((cell) => cell !== undefined);
}

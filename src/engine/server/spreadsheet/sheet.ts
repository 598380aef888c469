import type { Label } from '../../../config/label';

export interface Cell {
  readonly type: 'text' | 'number' | 'date';
  /** Trimmed and never empty. A date is `yyyy-mm-dd`, and a number is written without its format. */
  readonly text: string;
  /** `hh:mm`, for a date that has a time of day. */
  readonly time?: string;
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

export const HIDDEN_SHEET: Label = [
  '隐藏的工作表不会导入，如需导入请先取消隐藏',
  'A hidden sheet is not imported. Unhide it if it should be.',
];

/** A row's cells, a merged range counting once. */
export function distinctCells({ cells }: SheetRow): Cell[] {
  return [...new Set(cells)].filter((cell) => cell !== undefined);
}

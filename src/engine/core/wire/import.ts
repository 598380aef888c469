// The calls and answers of spreadsheet imports.

/** Takes a multipart form: `file` and an `ImportForm`. */
export function importPath({ api }: { readonly api: string }): string {
  return `${api}/import`;
}

/** Takes `language`, and answers with a `Workbook`. */
export function importTemplatePath({ api }: { readonly api: string }): string {
  return `${api}/import/template`;
}

export interface SheetPlace {
  readonly sheet: string;
  /** As the spreadsheet numbers it. */
  readonly row: number;
}

/** Why a row is left out. On the server the message is a `Label`, until the answer is made. */
export interface RowProblem<Message = string> extends SheetPlace {
  /** The heading of the cell at fault; empty or absent for a problem of the whole row. */
  readonly column?: string;
  readonly message: Message;
}

export interface Workbook {
  readonly name: string;
  readonly base64: string;
}

/** Every import's form also takes `preview`, which tells what would happen and changes nothing. */
export interface ImportForm {
  /** Leave the records that exist as they are. */
  readonly addOnly: boolean;
}

/** `kept` differs from the file, and is left because of `addOnly`. */
export type ImportOutcome = 'added' | 'updated' | 'unchanged' | 'kept';

interface Replacement {
  readonly column: string;
  readonly from: string;
  readonly to: string;
}

export interface ImportedRow extends SheetPlace {
  readonly title: string;
  readonly outcome: ImportOutcome;
  /** How many empty values of an existing record get one. */
  readonly filled: number;
  readonly replaced: readonly Replacement[];
}

export interface UnreadColumn {
  readonly heading: string;
  readonly reason: 'unknown' | 'repeated' | 'computed' | 'unsupported';
}

export interface ImportResult {
  /** A row is either here or among the problems, where it may be several times. */
  readonly rows: readonly ImportedRow[];
  readonly problems: readonly Required<RowProblem>[];
  readonly unread: readonly UnreadColumn[];
  /** Footers and captions, and whole sheets without a header, whose `row` is null. */
  readonly skipped: readonly { readonly sheet: string; readonly row: number | null }[];
  /** What looks like records, and is neither among the rows nor among the problems. */
  readonly warnings: readonly RowProblem[];
  /** What creating the records handed out, such as passwords, under a row of headings. Given only once. */
  readonly handout: readonly (readonly string[])[];
}

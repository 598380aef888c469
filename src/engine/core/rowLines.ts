// A child table in one cell of a spreadsheet: a line for each row, as in `Doctor: 张三; Hours: 2`.

type Pair = readonly [label: string, text: string];

/** A cell with no text is left out, and one that holds a separator is quoted. */
export function rowLine(cells: readonly Pair[], colon: string, semicolon: string): string {
  const quoted = (text: string): string =>
    /[;；"\r\n]/.test(text) ? `"${text.replace(/"/g, '""')}"` : text;
  return cells
    .flatMap(([label, text]) => (text ? label + colon + quoted(text) : []))
    .join(semicolon);
}

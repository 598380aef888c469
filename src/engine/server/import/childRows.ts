// Reads a child table from its cell, which has a line for each row, as `rowLine` writes them.
import { isCutShort } from '../../core/cellText';
import { inRow, isTable, rowsIn, type ChildRow, type TableField } from '../../core/childTable';
import { isReferring, type Field } from '../../core/fields';
import { tooManyRows, type Problems } from '../../core/problems';
import { newRowValues } from '../../core/record';
import type { Row } from '../../core/resource';
import type { Cell } from '../spreadsheet/readSheets';
import { isAmong, isBlank } from '../spreadsheet/values';
import { isReadable, readCell } from './cells';
import { shown, WHOLE_ROW, type Column, type Entry, type ImportJob } from './entries';
import * as fault from './faults';
import { loadReferences, resolveReferences, type References } from './references';

/** An optional label, a quoted or plain text, and what ends it. */
const PART =
  /(?:([^:：;；"\r\n]+)[:：])?(?:[ \t]*"((?:[^"]|"")*)"[ \t]*|([^;；\r\n]*))([;；]|[\r\n]+|$)/gy;

/** A row as an entry of its own. A text with no label belongs to the column at its place. */
function rowEntries(parent: Entry, text: string, columns: readonly Column[]): Entry[] {
  const entries: Entry[] = [];
  let cells: Record<string, Cell> = {};
  let problems: Problems = {};
  let place = 0;
  for (const [, label, quoted, plain = '', end] of text.matchAll(PART)) {
    const written = (quoted?.replaceAll('""', '"') ?? plain).trim();
    const column = label
      ? columns.find(({ field }) => isAmong(label, field.label))
      : columns[place];
    place++;
    if (written && column && !cells[column.name]) {
      cells[column.name] = { type: 'text', text: written };
    } else if (written) {
      const labels = columns.map(({ field }) => field.label);
      problems[WHOLE_ROW] = fault.notAColumn(label?.trim() ?? written, labels);
    }
    if (end !== ';' && end !== '；') {
      if (Object.keys({ ...cells, ...problems }).length > 0) {
        entries.push({ ...parent, cells, problems, values: {}, before: undefined });
      }
      [cells, problems, place] = [{}, {}, 0];
    }
  }
  return entries;
}

function isRead(field: Field): boolean {
  return !field.computed && (isReadable(field) || isReferring(field));
}

/** Whether the cell says what the row shows, or holds unmasked. */
function restates(column: Column, { cells }: Entry, row: ChildRow): boolean {
  const [text = '', value] = [cells[column.name]?.text, row[column.name]];
  const unmasked = typeof value === 'string' ? [value] : [];
  return isAmong(text, [...shown(column, row as Row), ...unmasked]);
}

/** A line is the stored row that it restates; failing that, the one with its key, or its first cell. */
function matchRows(
  { unique = [] }: TableField,
  columns: readonly Column[],
  lines: readonly Entry[],
  stored: readonly ChildRow[],
): void {
  const free = new Set(stored);
  const filled = ({ cells }: Entry): Column[] =>
    columns.filter(({ name, field }) => cells[name] && isRead(field));
  const ways = [
    filled,
    ...unique.map((key) => (line: Entry) => {
      const parts = filled(line).filter(({ name }) => key.includes(name));
      return parts.length === key.length ? parts : [];
    }),
    (line: Entry) => filled(line).slice(0, 1),
  ];
  for (const way of ways) {
    for (const line of lines.filter(({ before }) => !before)) {
      const compared = way(line);
      const isIt = (row: ChildRow): boolean => compared.every((one) => restates(one, line, row));
      line.before = compared.length > 0 ? ([...free].find(isIt) as Row | undefined) : undefined;
      free.delete(line.before ?? {});
    }
  }
}

/** As in a record, a cell that is left out or restated keeps what is stored. */
function readRow(job: ImportJob, field: TableField, references: References, line: Entry): ChildRow {
  const { before, values, problems } = line;
  const cells = { ...line.cells };
  for (const column of job.columns) {
    const { name } = column;
    const cell = cells[name];
    if (!isRead(column.field) || (before && restates(column, line, before))) {
      delete cells[name];
    } else if (cell && !isReferring(column.field)) {
      const territory = job.context.principal.viewer?.territory;
      const { value, problem } = readCell(column.field, cell, territory);
      if (problem) {
        problems[name] = problem;
      } else if (value !== undefined) {
        values[name] = value;
      }
    }
  }
  resolveReferences(references, { ...line, cells });
  return { ...(before ?? newRowValues({ fields: field.columns })), ...values };
}

/** Gives what puts each table's rows among a matched entry's values. */
export async function tableReader(
  job: ImportJob,
  entries: readonly Entry[],
): Promise<(entry: Entry) => void> {
  const readers: ((entry: Entry) => void)[] = [];
  for (const table of job.columns) {
    const { name, field } = table;
    if (!isTable(field)) {
      continue;
    }
    const columns = Object.entries(field.columns)
      .filter(([, { hidden }]) => !hidden)
      .map(([column, its]) => ({ name: column, field: its, aliases: [] }));
    const linesOf = new Map(
      entries.flatMap((entry) => {
        const cell = entry.cells[name];
        return cell && !isBlank(cell) ? [[entry, rowEntries(entry, cell.text, columns)]] : [];
      }),
    );
    const ofRows = { ...job, columns };
    const references = await loadReferences(ofRows, [...linesOf.values()].flat());
    readers.push((entry) => {
      const { cells, values, problems, before } = entry;
      const lines = linesOf.get(entry) ?? [];
      if (lines.length > field.max || isCutShort(cells[name]?.text ?? '')) {
        problems[name] = lines.length > field.max ? tooManyRows(field.max) : fault.CUT_SHORT;
      } else if (lines.length > 0) {
        matchRows(field, columns, lines, rowsIn(before?.[name]));
        values[name] = lines.map((line) => readRow(ofRows, field, references, line));
        lines.forEach((line, index) => Object.assign(problems, inRow(name, index, line.problems)));
      }
    });
  }
  return (entry) => readers.forEach((read) => read(entry));
}

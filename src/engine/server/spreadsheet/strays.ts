// The guard for layouts that nobody foresaw: it looks for what reads like a record and became none.
import type { Label } from '@/config';
import type { RowProblem } from '../../core/wire';
import { isFooter, type List, type ListTable } from './lists';
import { PERSON } from './names';
import type { Cell, Sheet, SheetRow } from './readSheets';
import { isRounded, spelling } from './values';

const NO_PERSON =
  /[班级师校园表单区市县省额式部]$|^[高周][一二三四五六日中]$|^(任务|方法|文件|常见)/;
const ID_NUMBER = /(?<!\d)\d{6}(19|20)\d\d[01]\d[0-3]\d{4}[\dx](?!\d)/i;

const MAX_LISTED = 10;

function strayRows(sheet: string, rows: readonly number[]): RowProblem<Label> {
  const listed = rows.slice(0, MAX_LISTED);
  const [zhMore, enMore] =
    rows.length > MAX_LISTED ? [`等 ${rows.length} `, `, … (${rows.length} in all)`] : ['', ''];
  return {
    sheet,
    row: rows[0] ?? 1,
    message: [
      `“${sheet}”第 ${listed.join('、')} ${zhMore}行有像是姓名、名称或身份证号的内容没有被读取。如果应当导入，请把它们排在同一个表头之下，每行一条`,
      `“${sheet}” has what looks like names or ID numbers that were not read, in row ${listed.join(', ')}${enMore}. If they belong, put them under one header, one to a row.`,
    ],
  };
}

/** For each row with lines, the cells that no heading accounts for. */
function unaccounted<Column extends string>(
  { headings, best, rows }: ListTable<Column>,
  key: Column,
): [SheetRow, (index: number) => 'any' | 'numbers' | 'none'][] {
  const byIndex = new Map(headings.map((heading) => [heading.index, heading]));
  const sought = (index: number): 'any' | 'numbers' | 'none' => {
    const heading = byIndex.get(index);
    if (!heading || (heading.column === key && !best.includes(heading))) {
      return 'any';
    }
    // The preview names an unknown column anyway, and it may well hold other people's names.
    return heading.column === null ? 'numbers' : 'none';
  };
  return rows.filter(({ lines }) => lines.length > 0).map(({ row }) => [row, sought]);
}

/** One warning for each sheet that has any. `isProblem` knows the titles that are reported already. */
export function findStrays<Column extends string>(
  sheets: readonly Sheet[],
  lists: readonly List<Column>[],
  key: Column,
  isProblem: (title: SheetRow) => boolean = () => false,
): RowProblem<Label>[] {
  const lines = lists.flatMap(({ tables }) => tables.flatMap(({ rows }) => rows));
  const records = lines.flatMap((each) => each.lines.map(({ cells }) => cells));
  // A sheet of phones to look up names the same people again.
  let read: Set<string> | undefined;
  const wasRead = (text: string): boolean =>
    (read ??= new Set(
      records.flatMap((cells) => (Object.values(cells) as Cell[]).map((one) => spelling(one.text))),
    )).has(spelling(text));
  // Where the records are schools, say, their names end alike.
  const longKeys = records
    .map((cells) => cells[key]?.text ?? '')
    .filter(({ length }) => length > 3);
  const endings = new Set(longKeys.flatMap((text) => /\p{Script=Han}{2}$/u.exec(text) ?? []));
  const isName = (text: string): boolean => {
    const bare = text.replace(/\s|[(（].*/g, '');
    return (PERSON.test(bare) && !NO_PERSON.test(bare)) || endings.has(text.slice(-2));
  };

  return sheets.flatMap((sheet) => {
    const list = lists.find((each) => each.sheet === sheet);
    if (sheet.hidden || list?.problem) {
      return [];
    }
    const soughtIn = new Map(list?.tables.flatMap((table) => unaccounted(table, key)));
    const passed = new Set([
      ...(list?.tables.map(({ row }) => row) ?? []),
      ...(list?.titles.filter(isProblem).map(({ number }) => number) ?? []),
    ]);
    /** On a sheet of totals, the columns under a word such as 班主任. */
    const labelled = new Set<number>();
    const rows = sheet.rows.filter((row) => {
      const sought = soughtIn.get(row);
      const isStray = (cell: Cell | undefined, index: number): boolean => {
        const wanted = sought?.(index) ?? 'any';
        if (!cell || wanted === 'none' || cell === row.cells[index - 1]) {
          return false;
        }
        const [number] = ID_NUMBER.exec(cell.text) ?? [];
        if (number || (isRounded(cell) && wanted === 'any')) {
          return !wasRead(number ?? cell.text);
        }
        if (!list && row === sheet.rows[0] && isFooter(cell.text)) {
          labelled.add(index);
        }
        const label = (): string => row.cells.slice(0, index).findLast(Boolean)?.text ?? '';
        return (
          wanted === 'any' &&
          !labelled.has(index) &&
          isName(cell.text) &&
          ![cell.text, label()].some((text) => /^\D/.test(text) && isFooter(text)) &&
          !wasRead(cell.text)
        );
      };
      return !passed.has(row.number) && row.cells.some(isStray);
    });
    const numbers = rows.map(({ number }) => number);
    return numbers.length > 0 ? strayRows(sheet.name, numbers) : [];
  });
}

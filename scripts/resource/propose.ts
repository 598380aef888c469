// From a spreadsheet to the fields of a manifest. The import's own code finds the rows and reads
// the cells, so what is proposed is what will import.
import { groupedBy } from '../../src/config';
import { readCell } from '../../src/engine/server/import/cells';
import { findLines, type FoundLines } from '../../src/engine/server/import/lines';
import { OperatorError } from '../../src/engine/server/runtime/installation';
import { exactKey } from '../../src/engine/server/spreadsheet/headings';
import { checkLimit, LIMITS } from '../../src/engine/server/spreadsheet/limits';
import { PERSON } from '../../src/engine/server/spreadsheet/names';
import { readSheets, type Sheet } from '../../src/engine/server/spreadsheet/readSheets';
import { isBlank, spelling } from '../../src/engine/server/spreadsheet/values';
import { fieldNamer, withoutBrackets } from './fieldNames';
import { findHeaders, OF_PEOPLE, type Header } from './header';
import { CODE, fieldOf, isValue, looksDated, MONEY, shapeOf, type Sample } from './kinds';
import { OWNER, type Proposal, type Proposed, type Shape } from './source';

interface Column extends Sample {
  readonly text: string;
  readonly shape: Shape;
}

const NAMING = /名称|姓名|名字|品名|主题|标题|name|title|topic/i;
const HOSPITAL_NAME = /(院|中心|门诊部?|所|站|口腔|齿科|hospital|clinic)\W*$/i;
const MAX_LISTED = 5;

function linesUnder(sheets: Sheet[], headers: readonly Header[], title: string): FoundLines {
  const columns = headers.map(({ text, isSerial }) => ({
    // A heading may be any word, "constructor" included.
    name: `:${text}`,
    label: [text, text] as const,
    unread: isSerial ? ('computed' as const) : undefined,
  }));
  return findLines(sheets, { columns, title: `:${title}`, maxRows: LIMITS.rows });
}

/** No site is at hand to look names up in, so the heading itself must say that it is a link. */
function referenceShape({ heading, cells }: Sample): Shape | undefined {
  const names = cells.filter(isValue).filter((cell) => !isBlank(cell));
  const required = names.length === cells.length;
  const key = exactKey(heading);
  const areHospitals = names.every(({ text }) => HOSPITAL_NAME.test(text));
  if (/^(所属医院|hospital)$/.test(key) || (/^(所在)?医院(名称)?$/.test(key) && areHospitals)) {
    return { ...OWNER, options: required ? OWNER.options : {} };
  }
  return key === '所属学校'
    ? { kind: 'reference', target: 'school', options: required ? { required } : {} }
    : undefined;
}

function columnsOf(headers: readonly Header[], { lines }: FoundLines): Column[] {
  const read = headers
    .filter(({ isSerial }) => !isSerial)
    .map(({ text }) => ({
      text,
      // A unit of yuan in brackets says that it is money.
      heading: withoutBrackets(text) + (/[(（]元[)）]/.test(text) ? '金额' : ''),
      cells: lines.map(({ cells }) => cells[`:${text}`]),
    }));
  const people = new Set(
    read
      .filter(({ heading }) => OF_PEOPLE.test(heading))
      .flatMap(({ cells }) => cells.flatMap((cell) => (isValue(cell) ? cell.text : [])))
      .filter((text) => PERSON.test(text) || /^\p{L}{2}[\p{L} ·]*$/u.test(text)),
  );
  return read.map((column) => {
    const sample = { ...column, people };
    return { ...sample, shape: referenceShape(sample) ?? shapeOf(sample) };
  });
}

function countDifferent({ cells, shape }: Column): number {
  const field = fieldOf(shape);
  const values = cells.map((cell) => cell && readCell(field, cell).value);
  return new Set(values.map((value) => spelling(JSON.stringify(value ?? null)))).size;
}

/** The column that names each row. It is shown everywhere, so it cannot be a personal one. */
function titleAmong(columns: readonly Column[]): Column {
  const able = columns.filter(
    ({ cells, shape }) =>
      shape.kind !== 'reference' &&
      !shape.options.personal &&
      cells.every((cell) => isValue(cell) && cell.text.length <= 100 && !/[\r\n]/.test(cell.text)),
  );
  const texts = able.filter(({ shape }) => shape.kind === 'text');
  const title =
    able.find(({ heading }) => NAMING.test(heading)) ??
    texts.toSorted((one, other) => countDifferent(other) - countDifferent(one))[0] ??
    able.find(({ shape }) => shape.kind === 'longText' || shape.kind === 'choice') ??
    able[0];
  if (!title) {
    throw new OperatorError(
      'No column can name its rows. Add one, such as 名称, with a line of text in every row.',
    );
  }
  return title;
}

/** A wrong key would let one row overwrite another, so people's names and dated rows give none. */
function keyAmong(columns: readonly Column[], title: Column): Column | undefined {
  const distinct = columns.filter(
    (column) =>
      column.shape.kind === 'text' &&
      column.shape.options.required &&
      countDifferent(column) === column.cells.length,
  );
  const isThing = /名称|品名/.test(title.heading) && !columns.some(looksDated);
  return (
    distinct.find(({ heading }) => CODE.test(heading) && !/电话|手机|批号|phone/i.test(heading)) ??
    distinct.find(({ shape }) => shape.options.format === 'idCard') ??
    distinct.find(({ text }) => isThing && text === title.text)
  );
}

function listed(items: readonly (string | number)[]): string {
  return items.slice(0, MAX_LISTED).join(', ') + (items.length > MAX_LISTED ? ', …' : '');
}

/** What would keep some of the file from importing, and what the import passes over. */
function notesOn(columns: readonly Column[], found: FoundLines): string[] {
  const { lines, hidden, warnings, skipped, unread } = found;
  const damaged = columns.flatMap(({ text, cells, shape }) => {
    const field = fieldOf(shape);
    const problems = cells.map((cell) => {
      if (!isValue(cell)) {
        return cell && !isBlank(cell) ? 'Its formula has no result.' : undefined;
      }
      return shape.kind === 'reference' ? undefined : readCell(field, cell).problem?.[1];
    });
    const rows = lines.filter((_, at) => problems[at]).map(({ row }) => row);
    return rows.length > 0
      ? `Mend "${text}" in row ${listed(rows)} before importing. ${problems.find(Boolean)}`
      : [];
  });
  const mixed = columns.filter(
    (one) => one.shape.kind === 'text' && (looksDated(one) || MONEY.test(one.heading)),
  );
  const places = skipped.map(({ sheet, row }) => (row ? `row ${row}` : `the sheet "${sheet}"`));
  const passed = [...unread.map(({ heading }) => `the column "${heading}"`), ...places];
  return [
    `Rows read: ${lines.length}.${passed.length > 0 ? ` Passed over: ${listed(passed)}.` : ''}`,
    ...damaged,
    ...[...groupedBy([...hidden, ...warnings], ({ message }) => message[1])].map(
      ([message, those]) => `Row ${listed(those.map(({ row }) => row))}: ${message}`,
    ),
    ...mixed.map(({ text }) => `"${text}" is text, as not every cell is one clear date or amount.`),
    ...columns
      .filter(({ shape }) => shape.kind === 'reference')
      .map(({ text }) => `"${text}" is a reference: its names must be those on the site.`),
  ];
}

export async function propose(bytes: Uint8Array): Promise<Proposal> {
  checkLimit('bytes', bytes.length);
  const sheets = await readSheets(bytes);
  const size = ({ hidden, rows }: Sheet): number =>
    hidden ? 0 : rows.reduce((sum, { cells }) => sum + new Set(cells).size - 1, 1);
  const headers = findHeaders(sheets.reduce((one, next) => (size(next) > size(one) ? next : one)));
  const texts = headers.filter(({ isSerial }) => !isSerial).map(({ text }) => text);
  // Which lines are unused depends on the title, and the title on the lines.
  const guess = texts.find((text) => NAMING.test(text)) ?? texts[0] ?? '';
  const title = titleAmong(columnsOf(headers, linesUnder(sheets, headers, guess)));
  const found = linesUnder(sheets, headers, title.text);
  if (found.lines.length === 0) {
    throw new OperatorError(found.hidden[0]?.message[1]);
  }
  const titleShape: Shape = { kind: 'text', options: { required: true, search: true } };
  const columns = columnsOf(headers, found).map((column) =>
    column.text === title.text ? { ...column, shape: titleShape } : column,
  );
  const owner = columns.find(({ shape }) => 'target' in shape && shape.target === OWNER.target);
  const nameFor = fieldNamer(texts);
  const fields = columns.map((column): Proposed => {
    const wanted = column === owner ? OWNER.name : column.text === title.text ? 'name' : undefined;
    return { ...column.shape, ...nameFor(column.text, wanted) };
  });
  const key = fields[columns.indexOf(keyAmong(columns, title) as Column)];
  return {
    fields: owner ? fields : [{ ...OWNER, options: {} }, ...fields],
    key: key?.name,
    maxRows: Math.min(LIMITS.rows, Math.max(5000, Math.ceil(found.lines.length / 1000) * 2000)),
    notes: [
      ...notesOn(columns, found),
      ...(owner
        ? []
        : [
            "No column names the hospital. A hospital admin's import goes to their hospital, and a super admin's to none; an area admin adds a column 所属医院.",
          ]),
      key
        ? `"${key.label[0]}" is unique, so importing again updates the row that has it.`
        : 'No column surely tells the rows apart, so importing again adds each row that differs.',
    ],
  };
}

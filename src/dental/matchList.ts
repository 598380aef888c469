// Matches the rows of one list against the records of known children.
import { groupedBy, plainText } from '@/config';
import { compare, NUMBER_WEIGHT, numbersAgree, type Likeness, type Sighting } from './matching';

export interface Known extends Sighting {
  readonly childId: number;
  /** Its case is deleted, or is now another child's. Nobody is asked about such a record. */
  readonly gone: boolean;
}

/** A child's record that is most like a row. */
export interface Lookalike<Record extends Known> extends Likeness {
  readonly record: Record;
}

export interface Match<Record extends Known> {
  /** `repeated`: an earlier row of the list is the same child. */
  readonly verdict: Likeness['verdict'] | 'repeated';
  /** Likeliest first. For `same` that is the child, and the rest may be duplicates of them. */
  readonly lookalikes: readonly Lookalike<Record>[];
}

/** Finds the records that share a row's value in any of the fields. */
function finder<Record extends Sighting>(
  records: readonly Record[],
  keys: readonly (keyof Sighting)[],
): (row: Sighting) => Record[] {
  let indexes: (readonly [keyof Sighting, Map<unknown, Record[]>])[] | undefined;
  return (row) => {
    indexes ??= keys.map((key) => [key, groupedBy(records, (record) => record[key])]);
    const found: Record[] = [];
    return found.concat(...indexes.map(([key, index]) => (row[key] && index.get(row[key])) || []));
  };
}

const NUMBERS_AND_NAME = ['idCard', 'documentNumber', 'name'] as const;

/** Rows of one list that differ in anything are different children, unless they share a number. */
export function findRepeats(rows: readonly Sighting[]): (number | undefined)[] {
  const firsts = new Map<string, number[]>();
  const needsNames = rows.some(({ idCard }) => !idCard);
  const keysOf = (row: Sighting, births: readonly (string | null)[]): string[] => [
    ...[row.idCard, row.documentNumber].filter((number) => number !== null),
    ...(needsNames ? births.map((birth) => `${plainText(row.name)} ${birth}`) : []),
  ];
  return rows.map((row, at) => {
    // Namesakes are told apart by birth date first, or thousands of them would take minutes.
    const first = keysOf(row, row.birthDate ? [row.birthDate, null] : ['any'])
      .flatMap((key) => firsts.get(key) ?? [])
      .find((earlier) => {
        const other = rows[earlier] as Sighting;
        return numbersAgree(row, other) ?? compare(row, other).verdict === 'same';
      });
    // A repeat stands for nobody: without a number, it would join two children who have one each.
    for (const key of first === undefined ? keysOf(row, [row.birthDate, 'any']) : []) {
      firsts
        .set(key, firsts.get(key) ?? [])
        .get(key)
        ?.push(at);
    }
    return first;
  });
}

/** Not a booking, nor a record that is gone. Those say too little, or too long ago, to overrule one. */
export function isCase({ gone, modelId }: Known): boolean {
  return !gone && modelId !== null;
}

/** Sure before unsure, a case before other records, and one on the row's own roster before others. */
function rank(row: Sighting, { verdict, weight, record }: Lookalike<Known>): number {
  const standing = isCase(record) ? 100 + (record.modelId === row.modelId ? 100 : 0) : 0;
  return (verdict === 'same' ? 1000 : 0) + standing + weight;
}

function lookalikesFor<Record extends Known>(
  row: Sighting,
  near: readonly Record[],
  byChild: ReadonlyMap<number, Record[]>,
): Lookalike<Record>[] {
  const found: Lookalike<Record>[] = [];
  for (const record of near) {
    const likeness = compare(row, record);
    if (likeness.verdict === 'same' || (likeness.verdict === 'perhaps' && !record.gone)) {
      found.push({ ...likeness, record });
    }
  }
  found.sort((one, other) => rank(row, other) - rank(row, one));
  // A case without a number is not this child's if another of its child's has a different one.
  const hasOtherNumber = ({ weight, record }: Lookalike<Record>): boolean =>
    weight < NUMBER_WEIGHT &&
    (byChild.get(record.childId) ?? []).some(
      (each) => !each.gone && row.idCard && each.idCard && row.idCard !== each.idCard,
    );
  return [...groupedBy(found, ({ record }) => record.childId).values()]
    .map(([best]) => best)
    .filter((best) => !hasOtherNumber(best));
}

/** One match for each row, in order. A child whom one row surely is can be no other row. */
export function matchList<Record extends Known>(
  rows: readonly Sighting[],
  known: readonly Record[],
): Match<Record>[] {
  // Records that are alike under two names share the birth date, or the phone if a row has no date.
  const keys = [...NUMBERS_AND_NAME, 'birthDate'] as const;
  const unnumbered = known.filter(({ idCard }) => !idCard);
  const [alike, samePhone] = [finder(known, keys), finder(known, ['guardianPhone'])];
  const [sameNumber, alikeUnnumbered] = [finder(known, ['idCard']), finder(unnumbered, keys)];
  // Two different ID numbers are two children, so most who share a birthday need no comparing.
  const near = (row: Sighting): Record[] => [
    ...(row.idCard ? [...sameNumber(row), ...alikeUnnumbered(row)] : alike(row)),
    ...(row.birthDate ? [] : samePhone(row)),
  ];
  const byChild = groupedBy(known, ({ childId }) => childId);
  const repeats = findRepeats(rows);
  const entries = rows.map((row, at) => {
    const lookalikes = repeats[at] === undefined ? lookalikesFor(row, near(row), byChild) : [];
    return { row, at, lookalikes, best: lookalikes[0] ? rank(row, lookalikes[0]) : 0 };
  });
  const rowOfChild = new Map<number, number>();
  const open = ({ at, lookalikes }: (typeof entries)[number]): Lookalike<Record>[] =>
    lookalikes.filter(({ record }) => (rowOfChild.get(record.childId) ?? at) === at);
  for (const entry of entries.toSorted((one, other) => other.best - one.best)) {
    const [best, ...others] = open(entry);
    const isRival = (other: Lookalike<Record>): boolean =>
      best !== undefined && isCase(best.record)
        ? rank(entry.row, other) === rank(entry.row, best) && best.weight < NUMBER_WEIGHT
        : isCase(other.record);
    if (best?.verdict === 'same' && !others.some(isRival)) {
      rowOfChild.set(best.record.childId, entry.at);
    }
  }
  return entries.map((entry): Match<Record> => {
    const lookalikes = open(entry);
    if (repeats[entry.at] !== undefined) {
      return { verdict: 'repeated', lookalikes };
    }
    if (lookalikes[0] && rowOfChild.has(lookalikes[0].record.childId)) {
      return { verdict: 'same', lookalikes };
    }
    return { verdict: lookalikes.length > 0 ? 'perhaps' : 'new', lookalikes };
  });
}

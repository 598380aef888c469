// Reads who a row is about, and finds that child's case or prepares a new one.
import { and } from 'drizzle-orm';
import { groupedBy, type Label } from '@/config';
import { ERASED, FollowUp, Verify } from '@/dental/case';
import { birthDateInId, classLabel, genderInId } from '@/dental/child';
import { isSealantRevisit } from '@/dental/form';
import { mask } from '@/engine/core/formats';
import { hasId } from '@/engine/server/database';
import { readAll, readLocked, unrestricted, type Context } from '@/engine/server/gateway';
import { WHOLE_ROW, type Entry } from '@/engine/server/import/entries';
import { LOST_CHARACTER, quoted } from '@/engine/server/import/faults';
import { isBlank, readDates, readGender, readName } from '@/engine/server/spreadsheet/values';
import { caseResource, childFields } from '@/resources/case';
import type { Case, Model } from '../../calls';
import { inModel, notErased, withName } from '../caseQueries';
import { placeChildren, type Child } from '../placement';
import { revisitValues } from '../revisit';
import type { ClassReader } from '../roster/classes';

const SEVERAL_CHILDREN: Label = [
  '名单中有多名同名儿童，请填写身份证号，或出生日期和班级',
  'Several children on the roster have this name. Give the ID number, or the birth date and class',
];

const IS_ERASED: Label = [
  '该儿童的身份信息已删除，其个案不能再导入，请删去这一行',
  "This child's identity has been erased, so the case cannot be imported. Remove the row",
];

const ON_ANOTHER_ROSTER: Label = [
  '该儿童本轮已在另一个模型的名单中。如已转学，请先通过“导入名单”把其转入本模型',
  "The child is on another model's roster in this round. After a transfer, first import a roster to move them here",
];

const NOT_SEALED: Label = [
  '窝沟封闭复查只包含初诊时封闭过且未被驳回的儿童。请核对姓名和身份证号，或先导入初诊记录',
  'A sealant revisit takes only children with a sealed first visit that is not rejected. Check the name and ID number, or import the first visit first',
];

const REVISITED_ELSEWHERE: Label = [
  '该儿童已在另一个复查模型中',
  'The child is in another revisit model already',
];

function unknownClass(text: string): Label {
  return [
    `${quoted(text)}不是该学校的年级或班级，请按“二年级”“大班”“3班”的格式填写`,
    `${quoted(text)} is no grade or class of this school. Write it like 二年级, 大班 or 3班`,
  ];
}

const CONTRADICTS_GRADE: Label = ['与年级不符，请核对', 'It contradicts the grade. Check both'];

/** The row's name in both spellings that a case may have: tidied by a roster, or as typed. */
export function namesIn({ cells: { name } }: Entry): string[] {
  return name ? [...new Set([readName(name.text) ?? name.text, name.text])] : [];
}

/** An ID number supplies the gender and the birth date, and settles those that are unclear. */
export function readChild(entry: Entry): void {
  const { cells, values, problems } = entry;
  const settle = (name: string, value: unknown): void => {
    values[name] = value;
    delete problems[name];
  };
  if (/[?？]/.test(cells.name?.text ?? '')) {
    problems.name = LOST_CHARACTER;
  } else if (ERASED.includes(cells.name?.text ?? '')) {
    problems.name = IS_ERASED;
    entry.unmatched = true;
  } else if (values.name) {
    values.name = namesIn(entry)[0];
  }
  // Registers number the genders from 0 or from 1, so a digit alone says nothing.
  const numbered = /^\d+$/.test(cells.gender?.text ?? '');
  const worded = numbered ? undefined : readGender(cells.gender?.text ?? '');
  if (worded !== undefined) {
    settle('gender', worded);
  }
  if (typeof values.idCard === 'string') {
    const birthDate = birthDateInId(values.idCard);
    if (numbered || !('gender' in values || 'gender' in problems)) {
      settle('gender', genderInId(values.idCard));
    }
    const isEmpty = !('birthDate' in values || 'birthDate' in problems);
    if (
      isEmpty ||
      readDates(cells.birthDate?.text ?? '').some((date) => birthDate.startsWith(date))
    ) {
      settle('birthDate', birthDate);
    }
  }
}

export function readClass({ cells, values, problems }: Entry, classes: ClassReader): void {
  const [gradeCell, classCell] = [cells.grade, cells.className].map((cell) =>
    cell && !isBlank(cell) ? cell : undefined,
  );
  const written = classCell?.text.replace(/^Class /, '');
  const read = classes.cells(gradeCell?.text.replace(/^Grade /, ''), written);
  // The form takes any name for a class, so an export may hold one that no roster would.
  const className = read.badClass ? written?.replace(/班$/, '') : read.className;
  if (read.badGrade || (read.grade !== undefined && !classes.hasGrade(read.grade))) {
    const text = (gradeCell ?? classCell)?.text ?? '';
    problems[gradeCell ? 'grade' : 'className'] = unknownClass(text);
  } else if (read.grade !== undefined) {
    values.grade = read.grade;
  }
  if (classCell?.type === 'date') {
    problems.className = unknownClass(classCell.text);
  } else if (read.contradictory) {
    problems.className = CONTRADICTS_GRADE;
  } else if (className) {
    values.className = className;
  }
}

function namesClass({ cells }: Entry, { className }: Case): boolean {
  return (
    className !== null && classLabel(null, null, className).includes(cells.className?.text ?? '')
  );
}

const DETAILS = ['gender', 'birthDate', 'grade', 'className'] as const;

/**
 * Among cases of the row's name, those that may be its child: by ID number, or else by whatever
 * details both have. A register that gives only names and classes thus finds the roster's cases.
 */
function casesOfChild(entry: Entry, namesakes: readonly Case[]): Case[] {
  const { cells, values } = entry;
  const numbered = namesakes.filter(({ idCard }) => idCard === values.idCard);
  const masked = cells.idCard?.text.includes('*') ? cells.idCard.text : undefined;
  const same = (row: Case, name: (typeof DETAILS)[number] | 'idCard'): boolean =>
    row[name] === (values[name] ?? null) || (name === 'className' && namesClass(entry, row));
  const possible = namesakes.filter(
    (row) =>
      !(row.idCard && values.idCard) &&
      (!masked || masked === mask(row.idCard ?? '')) &&
      DETAILS.every((name) => same(row, name) || row[name] === null || !(name in values)),
  );
  const exact = possible.filter(
    (row) => same(row, 'idCard') && DETAILS.every((name) => same(row, name)),
  );
  return [numbered, exact].find((found) => found.length > 0) ?? possible;
}

/** A matched case keeps its spelling of the name and the class. */
function adoptSpelling(entry: Entry, row: Case): void {
  entry.values.name = row.name;
  delete entry.problems.name;
  if (namesClass(entry, row)) {
    entry.values.className = row.className;
    entry.values.grade = entry.cells.grade ? (entry.values.grade ?? row.grade) : row.grade;
    delete entry.problems.className;
  }
}

/** Each entry's case in a model. An entry that may be several of them gets a problem. */
async function findCases(
  context: Context,
  modelId: number,
  entries: readonly Entry[],
): Promise<Map<Entry, Case>> {
  const named = and(inModel(modelId), notErased, withName(entries.flatMap(namesIn)));
  const rows = entries.length > 0 ? await readLocked(context, caseResource, named) : [];
  const byName = groupedBy(rows, ({ name }) => name);
  const cases = new Map<Entry, Case>();
  for (const entry of entries) {
    const namesakes = namesIn(entry).flatMap((name) => byName.get(name) ?? []);
    const [row, another] = casesOfChild(entry, namesakes);
    if (another) {
      entry.problems.name = SEVERAL_CHILDREN;
      entry.unmatched = true;
    } else if (row) {
      adoptSpelling(entry, row);
      cases.set(entry, row);
    }
  }
  return cases;
}

/** A new revisit begins as `createRevisit` would have begun it. Fluoride also takes newcomers. */
function seedRevisit(entry: Entry, model: Model, first: Case | undefined): void {
  const sealed = first && first.sealedTeeth > 0 && first.verify !== Verify.rejected;
  if (isSealantRevisit(model) && !sealed) {
    entry.problems[WHOLE_ROW] = NOT_SEALED;
    entry.unmatched = true;
  } else if (first?.followUp === FollowUp.hasRevisit) {
    entry.problems[WHOLE_ROW] = REVISITED_ELSEWHERE;
    entry.unmatched = true;
  } else if (first) {
    entry.seed = revisitValues(first, model.id);
    Object.assign(entry.values, { ...entry.seed, ...entry.values });
  }
}

function toChild({ before, values }: Entry): Child {
  const names = Object.keys(childFields);
  return Object.fromEntries(
    names.map((name) => [name, values[name] ?? before?.[name] ?? null]),
  ) as Child;
}

/** Applies the rules of enrolling, except that an import of cases never moves a child. */
async function refuseCountingTwice(
  context: Context,
  model: Model,
  all: readonly Entry[],
): Promise<void> {
  const entries = all.filter(
    ({ before, values, unmatched }) =>
      !unmatched && values.name && (!before || (values.idCard ?? before.idCard) !== before.idCard),
  );
  const children = entries.map(toChild);
  const placements = entries.length > 0 ? await placeChildren(context, model, children) : [];
  placements.forEach((placement, at) => {
    const [entry, child] = [entries[at] as Entry, children[at] as Child];
    const column = child.idCard ? 'idCard' : WHOLE_ROW;
    entry.identity = child.idCard
      ? [model.modelTypeId, model.year, model.yearType, child.idCard].join()
      : `${model.id} ${JSON.stringify(child)}`;
    if (placement.outcome === 'refused') {
      entry.problems[column] = placement.reason;
    } else if (placement.outcome === 'moved') {
      entry.problems[column] = ON_ANOTHER_ROSTER;
    }
  });
}

/** Matches the entries of one model, and gives the first visits of those that are revisits, by id. */
export async function matchCases(
  context: Context,
  model: Model,
  entries: readonly Entry[],
): Promise<Map<unknown, Case>> {
  for (const [entry, row] of await findCases(context, model.id, entries)) {
    entry.before = row;
  }
  if (model.firstModelId === null) {
    await refuseCountingTwice(context, model, entries);
    return new Map();
  }
  const fresh = entries.filter(({ before, unmatched }) => !before && !unmatched);
  const firsts = await findCases(context, model.firstModelId, fresh);
  fresh
    .filter(({ unmatched }) => !unmatched)
    .forEach((entry) => seedRevisit(entry, model, firsts.get(entry)));
  await refuseCountingTwice(context, model, entries);
  // A user who may see a revisit may see its first visit, even if not assigned to that model.
  const linked = entries.flatMap(({ before }) => (before as Case | undefined)?.firstCaseId ?? []);
  const rows = [
    ...firsts.values(),
    ...(await readAll(unrestricted(context), caseResource, hasId(caseResource, linked))),
  ];
  return new Map(rows.map((row) => [row.id, row]));
}

// Decides what enrolling each child in a model means, without changing anything.
import { and, or, type SQL } from 'drizzle-orm';
import type { Label } from '@/config';
import { Status } from '@/dental/case';
import { columnsNamed, tableOf, type Database } from '@/engine/server/database';
import type { Context } from '@/engine/server/gateway';
import { caseResource, type CaseValues, type childFields } from '@/resources/case';
import type { Case, Model } from '../calls';
import { inModel, inSameRound, withIdCard } from './caseQueries';

export type Child = Pick<CaseValues, keyof typeof childFields>;

const KNOWN_FIELDS = [
  'id',
  'modelId',
  'status',
  'name',
  'gender',
  'birthDate',
  'idCard',
  'grade',
  'className',
] as const;

export type KnownCase = Pick<Case, (typeof KNOWN_FIELDS)[number]>;

export type Placement =
  | { readonly outcome: 'added' }
  /** `lacksIdCard`: the case is here without the number that the child now has. */
  | { readonly outcome: 'present'; readonly caseId: number; readonly lacksIdCard: boolean }
  | { readonly outcome: 'moved'; readonly caseId: number }
  | { readonly outcome: 'refused'; readonly reason: Label };

const REPEATED: Label = [
  '与本文件中的另一行是同一名儿童',
  'The same child as another row of this file',
];
const ON_TWO_ROSTERS: Label = [
  '该儿童已在本名单中（无身份证号），其号码又登记在别的名单里。请先删除其中一个个案',
  'The child is here without a number, and on another roster with it. Delete one of the cases first',
];

/** Identifies a child within one model when there is no ID number to go by. */
export function matchKey(child: Omit<Child, 'guardianPhone'>): string {
  return JSON.stringify([child.name, child.gender, child.birthDate, child.grade, child.className]);
}

/** The other case may be outside the user's scope, so no reason says where it is or whose. */
function placeByIdCard(child: Child, known: KnownCase, model: Model): Placement {
  if (known.name !== child.name) {
    return {
      outcome: 'refused',
      reason: [
        '该身份证号本年度已登记为另一姓名，请核对',
        'This ID number is enrolled this year under another name. Check both',
      ],
    };
  }
  if (known.modelId === model.id) {
    return { outcome: 'present', caseId: known.id, lacksIdCard: false };
  }
  return known.status === Status.notExamined
    ? { outcome: 'moved', caseId: known.id }
    : {
        outcome: 'refused',
        reason: [
          '该儿童本年度已在别处参加过本项目的这一轮检查，不能重复登记',
          'This child has already been examined elsewhere in this round of the programme',
        ],
      };
}

/** Ignores the user's scope. These cases may be another hospital's, so no message may name them. */
export async function knownCases(db: Database, where: SQL | undefined): Promise<KnownCase[]> {
  const columns = columnsNamed(caseResource, KNOWN_FIELDS);
  return (await db.select(columns).from(tableOf(caseResource)).where(where)) as KnownCase[];
}

/** One placement for each child, in order. */
export async function placeChildren(
  { db }: Context,
  model: Model,
  children: readonly Child[],
): Promise<Placement[]> {
  const known = await knownCases(
    db,
    or(
      inModel(model.id),
      and(inSameRound(model), withIdCard(children.map(({ idCard }) => idCard))),
    ),
  );
  const byIdCard = new Map(known.map((row) => [row.idCard, row]));
  const here = known.filter(({ modelId }) => modelId === model.id);
  const byKey = new Map(here.map((row) => [matchKey(row), row]));
  const unnumbered = new Map(
    here.filter(({ idCard }) => !idCard).map((row) => [matchKey(row), row]),
  );
  const earlier = new Map<string, Child>();
  return children.map((child): Placement => {
    const key = matchKey(child);
    const repeated = earlier.get(key);
    if (repeated && !(repeated.idCard && child.idCard)) {
      return { outcome: 'refused', reason: REPEATED };
    }
    earlier.set(key, child);
    const numbered = child.idCard ? byIdCard.get(child.idCard) : undefined;
    if (numbered) {
      const placement = placeByIdCard(child, numbered, model);
      return placement.outcome === 'moved' && unnumbered.has(key)
        ? { outcome: 'refused', reason: ON_TWO_ROSTERS }
        : placement;
    }
    const existing = (child.idCard ? unnumbered : byKey).get(key);
    // A case without an ID number can be given only one child's number.
    unnumbered.delete(key);
    return existing
      ? { outcome: 'present', caseId: existing.id, lacksIdCard: child.idCard !== null }
      : { outcome: 'added' };
  });
}

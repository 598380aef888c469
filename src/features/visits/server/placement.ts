// Decides what enrolling each child in a model means, without changing anything.
import { and, or, type SQL } from 'drizzle-orm';
import type { Label } from '../../../config/label';
import { Status } from '../../../dental/case';
import type { Database } from '../../../engine/server/database/connection';
import { columnsNamed, tableOf } from '../../../engine/server/database/tables';
import type { Context } from '../../../engine/server/gateway';
import { caseResource, type CaseValues, type childFields } from '../../../resources/case';
import type { Case, Model } from '../calls';
import { inModel, inSameRound, withIdCard } from './caseQueries';

export type Child = Pick<CaseValues, keyof typeof childFields>;

const KNOWN = [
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

export type Known = Pick<Case, (typeof KNOWN)[number]>;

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
const HERE_AND_THERE: Label = [
  '该儿童已在本名单中（无身份证号），其号码又登记在别的名单里。请先删除其中一个个案',
  'The child is here without a number, and on another roster with it. Delete one of the cases first',
];

/** What stands in for an ID number within one model. */
export function likenessOf({
  name,
  gender,
  birthDate,
  grade,
  className,
}: Omit<Child, 'guardianPhone'>): string {
  return JSON.stringify([name, gender, birthDate, grade, className]);
}

/** No reason says where the other case is or whose: it may lie in another's scope. */
function placeByIdCard(child: Child, known: Known, model: Model): Placement {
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

/** Whoever's they are: what comes of them must reveal nothing. */
export async function knownCases(db: Database, where: SQL | undefined): Promise<Known[]> {
  const columns = columnsNamed(caseResource, KNOWN);
  return (await db.select(columns).from(tableOf(caseResource)).where(where)) as Known[];
}

/** One placement for each child, in order. */
export async function placementsOf(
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
  const alike = new Map(here.map((row) => [likenessOf(row), row]));
  const unnumbered = new Map(
    here.filter(({ idCard }) => !idCard).map((row) => [likenessOf(row), row]),
  );
  const earlier = new Map<string, Child>();
  return children.map((child): Placement => {
    const likeness = likenessOf(child);
    const repeated = earlier.get(likeness);
    if (repeated && !(repeated.idCard && child.idCard)) {
      return { outcome: 'refused', reason: REPEATED };
    }
    earlier.set(likeness, child);
    const numbered = child.idCard ? byIdCard.get(child.idCard) : undefined;
    if (numbered) {
      const placement = placeByIdCard(child, numbered, model);
      return placement.outcome === 'moved' && unnumbered.has(likeness)
        ? { outcome: 'refused', reason: HERE_AND_THERE }
        : placement;
    }
    const twin = (child.idCard ? unnumbered : alike).get(likeness);
    // A case without a number can take only one child's.
    unnumbered.delete(likeness);
    return twin
      ? { outcome: 'present', caseId: twin.id, lacksIdCard: child.idCard !== null }
      : { outcome: 'added' };
  });
}

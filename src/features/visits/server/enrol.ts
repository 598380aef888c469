// Puts children on a model's roster: a whole file of them, or one who walks in.
import { today, type Label } from '@/config';
import { birthDateInId, genderInId } from '@/dental/child';
import { isSealantRevisit } from '@/dental/form';
import { isId } from '@/engine/core/parse';
import { only } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { masked } from '@/engine/core/sensitive';
import { hasId } from '@/engine/server/database';
import {
  planAdditions,
  planUpdates,
  inTransaction,
  read,
  readLocked,
  record,
  unrestricted,
  type Context,
  type Write,
} from '@/engine/server/gateway';
import { accepted, Code, Refusal, refuseProblems } from '@/engine/server/refusal';
import { caseResource, childFields } from '@/resources/case';
import { model as models } from '@/resources/model';
import type { Case, Model, RosterChild, Settlement } from '../calls';
import { takeTurnToMatch } from './identity/known';
import { closedToNewcomers } from './modelSetup';
import { toMove } from './moves';
import {
  placeChildren,
  refusalOf,
  type CaseInRound,
  type Child,
  type Placement,
} from './placement';
import type { Move } from './tables';

export type Entrant = Child & Pick<RosterChild, 'consent'>;

export interface Enrolled {
  readonly addedIds: number[];
  readonly moves: Move[];
}

export function refuseUnlessOpen(model: Model): void {
  if (isSealantRevisit(model)) {
    throw closedToNewcomers();
  }
}

/** What a list changes in the child's case. An empty cell changes nothing, and a refusal stays. */
export function changesTo(found: CaseInRound, { consent, ...child }: Entrant): Values {
  const before: Values = { ...found };
  const idCard = child.idCard ?? found.idCard;
  const given: Values = {
    ...only(child, (name) => name in childFields),
    ...(idCard && { gender: genderInId(idCard), birthDate: birthDateInId(idCard) }),
  };
  const was = found.case.consent;
  const answers = consent && consent !== was && (was === 'unknown' || was === 'given');
  return {
    ...only(given, (name) => (given[name] ?? before[name]) !== before[name]),
    ...(answers && { consent: was === 'given' ? 'withdrawn' : consent }),
  };
}

/** A list does not say when its slips were signed, only that they came before the visit. */
function withConsentDate(values: Values, { startDate }: Model): Values {
  if (!values.consent) {
    return values;
  }
  const day = today();
  const consentDate = values.consent === 'withdrawn' || day < startDate ? day : startDate;
  return { ...values, consentDate };
}

/** The values that bring an unexamined case to this model, in the new roster's class. */
function movingTo(model: Model, { grade = null, className = null }: Child, row: Case): Values {
  if (row.examDate) {
    throw new Refusal(Code.conflict, [
      `${row.name}刚刚在别处完成了检查，请重试`,
      `${row.name} has just been examined elsewhere. Try again`,
    ]);
  }
  return { grade, className, modelId: model.id, absence: null, note: null };
}

/** `enrol`, up to its writes. */
export async function planEnrolment(
  context: Context,
  model: Model,
  children: readonly Entrant[],
  placements: readonly Placement[],
  importId: number | null,
): Promise<Write<Enrolled>> {
  const system = unrestricted(context);
  const added: Values[] = [];
  const changed = new Map<number, (row: Case) => Values>();
  for (const [index, child] of children.entries()) {
    const placement = placements[index] as Placement;
    if (placement.outcome === 'added') {
      const { childId } = placement;
      // Node 20 gives each object its own shape if keys follow a spread, which slows all later steps.
      const link = { modelId: model.id, importId, childId };
      added.push(Object.assign({}, withConsentDate(child, model), link));
    } else if (placement.outcome !== 'refused') {
      const { found, outcome } = placement;
      const changes = withConsentDate(changesTo(found, child), model);
      if (outcome === 'moved') {
        changed.set(found.case.id, (row) => ({ ...changes, ...movingTo(model, child, row) }));
      } else if (Object.keys(changes).length > 0) {
        changed.set(found.case.id, () => changes);
      }
    }
  }
  // Cases are locked before the first write, to avoid a deadlock: see `keepingCensus`.
  const ofChanged = hasId(caseResource, [...changed.keys()]);
  const rows = await readLocked(system, caseResource, ofChanged);
  const edits = rows.map((before) => ({ before, given: changed.get(before.id)?.(before) ?? {} }));
  const update = await planUpdates(system, caseResource, edits);
  const add = await planAdditions(system, caseResource, added);
  return async (now) => {
    const saved = await update(now);
    const moves = edits.map(({ before, given }, at) =>
      toMove(before, saved[at] as Case, Object.keys(given)),
    );
    return { addedIds: await add(now), moves };
  };
}

/** Carries out the placements. The caller has checked the right, and holds the turn to match. */
export async function enrol(...given: Parameters<typeof planEnrolment>): Promise<Enrolled> {
  return (await planEnrolment(...given))(given[0]);
}

const NOT_A_SETTLEMENT: Label = [
  '须为儿童的编号、new 或 again',
  'Must be the id of a child, "new" or "again"',
];

export function readSettlement(given: unknown): Settlement | undefined {
  const isValid = isId(given) || given === 'new' || given === 'again';
  refuseProblems(isValid || (given ?? null) === null ? {} : { match: NOT_A_SETTLEMENT });
  return isValid ? given : undefined;
}

/** `added`: the case is new, and was not here already or moved here. */
export function enrolWalkIn(
  outer: Context,
  modelId: number,
  given: Values,
): Promise<{ row: Case; added: boolean }> {
  return inTransaction(outer, async (context) => {
    const model = await read(context, models, modelId);
    refuseUnlessOpen(model);
    const { match, ...details } = given;
    const child = accepted(childFields, details) as Child;
    const settlements = [readSettlement(match)];
    await takeTurnToMatch(context, model.edition);
    const placements = await placeChildren(context, model, [child], { settlements });
    const [placement] = placements as [Placement];
    if (placement.outcome === 'refused') {
      throw refusalOf(child, placement);
    }
    const { addedIds } = await enrol(context, model, [child], placements, null);
    const caseId = placement.outcome === 'added' ? (addedIds[0] ?? 0) : placement.found.case.id;
    if (placement.outcome === 'present') {
      await record(context, caseResource, 'read', [{ rowId: caseId }]);
    }
    const row = masked(caseResource, await read(context, caseResource, caseId));
    return { row, added: placement.outcome === 'added' };
  });
}

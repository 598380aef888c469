// Puts children on a model's roster: a whole file of them, or one who walks in.
import { isSealantRevisit } from '@/dental/form';
import type { Values } from '@/engine/core/resource';
import { masked } from '@/engine/core/sensitive';
import { hasId, takeTurn } from '@/engine/server/database';
import {
  addMany,
  demand,
  inTransaction,
  lockRows,
  read,
  record,
  unrestricted,
  update,
  type Context,
} from '@/engine/server/gateway';
import { accepted, Code, Refusal, refuseField } from '@/engine/server/refusal';
import { caseResource, childFields } from '@/resources/case';
import { model as models } from '@/resources/model';
import type { Case, Model } from '../calls';
import { closedToNewcomers } from './modelSetup';
import { placeChildren, type Child, type Placement } from './placement';
import type { Move } from './tables';

export interface Enrolled {
  readonly addedIds: number[];
  readonly moves: Move[];
}

export function refuseUnlessOpen(context: Context, model: Model): void {
  demand(context, 'import', models);
  if (isSealantRevisit(model)) {
    throw closedToNewcomers();
  }
}

/** Two rosters may share a child, so they take turns, and the second finds the first's case. */
export function lockRound(
  { db }: Context,
  { edition, modelTypeId, year, yearType }: Model,
): Promise<void> {
  return takeTurn(db, `round ${edition} ${modelTypeId} ${year} ${yearType}`);
}

/**
 * Moves an unexamined case to this model. The earlier roster's details are replaced, so that the
 * new hospital sees none of them.
 */
async function move(system: Context, caseId: number, model: Model, child: Child): Promise<Move> {
  const before = await read(system, caseResource, caseId);
  if (before.examDate) {
    throw new Refusal(Code.conflict, [
      `${child.name}刚刚在别处完成了检查，请重试`,
      `${child.name} has just been examined elsewhere. Try again`,
    ]);
  }
  const consent =
    before.hospitalId === model.hospitalId
      ? {}
      : { consent: 'unknown', consentDate: null, contraindications: [] };
  const values: Values = { ...child, ...consent, modelId: model.id, absence: null, note: null };
  await update(system, caseResource, caseId, { ...values, version: before.version });
  return {
    caseId,
    before: Object.fromEntries(Object.keys(values).map((name) => [name, before[name]])),
  };
}

/** The case that is there already, if enrolling changes it. */
function changedCaseId(placement: Placement): number | [] {
  const { outcome } = placement;
  return outcome === 'moved' || (outcome === 'present' && placement.lacksIdCard)
    ? placement.caseId
    : [];
}

/** Carries out the placements. The caller has checked the right, and holds the round's lock. */
export async function enrol(
  context: Context,
  model: Model,
  children: readonly Child[],
  placements: readonly Placement[],
  importId: number | null,
): Promise<Enrolled> {
  const system = unrestricted(context);
  // Cases are locked before the first write, to avoid a deadlock: see `keepingCensus`.
  await lockRows(system, caseResource, hasId(caseResource, placements.flatMap(changedCaseId)));
  const moves: Move[] = [];
  const added: Values[] = [];
  for (const [index, child] of children.entries()) {
    const placement = placements[index];
    if (placement?.outcome === 'added') {
      added.push({ modelId: model.id, importId, ...child });
    } else if (placement?.outcome === 'moved') {
      moves.push(await move(system, placement.caseId, model, child));
    } else if (placement?.outcome === 'present' && placement.lacksIdCard) {
      const { version } = await read(system, caseResource, placement.caseId);
      await update(system, caseResource, placement.caseId, { idCard: child.idCard, version });
    }
  }
  return { addedIds: await addMany(system, caseResource, added), moves };
}

export function enrolWalkIn(outer: Context, modelId: number, given: Values): Promise<Case> {
  return inTransaction(outer, async (context) => {
    const model = await read(context, models, modelId);
    refuseUnlessOpen(context, model);
    const values = accepted(childFields, given);
    await lockRound(context, model);
    const children = [values as Child];
    const [placement] = (await placeChildren(context, model, children)) as [Placement];
    if (placement.outcome === 'refused') {
      refuseField(childFields, 'idCard', placement.reason, Code.conflict);
    }
    const { addedIds } = await enrol(context, model, children, [placement], null);
    if (placement.outcome === 'present') {
      await record(context, caseResource, 'read', [{ rowId: placement.caseId }]);
    }
    const caseId = 'caseId' in placement ? placement.caseId : (addedIds[0] ?? 0);
    return masked(caseResource, await read(context, caseResource, caseId));
  });
}

// What sittings need of the server: correcting one, and telling whose work one is.
import { idsOf } from '@/config';
import { creditedModelIds } from '@/dental/credit';
import { parseSittings } from '@/dental/sittingRules';
import { newlyTreated, type Sitting } from '@/dental/teeth';
import type { Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import { readAll, update, type Completion, type Context } from '@/engine/server/gateway';
import { refuseField } from '@/engine/server/refusal';
import { caseResource, type CaseValues } from '@/resources/case';
import { model } from '@/resources/model';
import type { Case } from '../calls';

/** Carries corrections through the gateway to the case's behaviour, since they are no field of it. */
export interface Correcting extends Context {
  readonly correcting?: { readonly caseId: number; readonly sittings?: readonly Sitting[] };
}

export function correctingIn(context: Context, caseId: number, sittings: unknown): Correcting {
  const { value, problem } = parseSittings(sittings);
  refuseField({}, 'sittings', problem);
  return { ...context, correcting: { caseId, sittings: value } };
}

/** An ordinary edit of a case, which also sets the stamps of the teeth in `sittings`. */
export function updateWithSittings(
  context: Context,
  caseId: number,
  { sittings, ...values }: Values,
): Promise<Case> {
  return update(correctingIn(context, caseId, sittings), caseResource, caseId, values);
}

export function correctionsOf(
  { correcting }: Correcting,
  row: Case | undefined,
): readonly Sitting[] | undefined {
  return correcting?.caseId === row?.id ? correcting?.sittings : undefined;
}

/** A new sitting that names no material or batch has none: the last one's would mislead a recall. */
export function withOwnBatch({
  values,
  before,
  given,
}: Completion<typeof caseResource>): CaseValues {
  const isNewSitting =
    before &&
    (values.operatorId !== before.operatorId || values.treatmentDate !== before.treatmentDate) &&
    newlyTreated(values.teeth, before.teeth).length > 0;
  return isNewSitting && given.material === undefined && given.batch === undefined
    ? { ...values, material: null, batch: null }
    : values;
}

/** Of the models that treated these children before a transfer, those outside the user's scope. */
export async function foreignModelIds(context: Context, cases: readonly Case[]): Promise<number[]> {
  const ids = [...new Set(cases.flatMap(creditedModelIds))];
  if (ids.length === 0 || !context.principal.viewer) {
    return [];
  }
  const own = idsOf(await readAll(context, model, hasId(model, ids)));
  return ids.filter((id) => !own.includes(id));
}

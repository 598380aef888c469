// What sittings need of the server: correcting one, and keeping the doctors and work that they name.
import { and, ne, sql } from 'drizzle-orm';
import { idsOf } from '@/config';
import { parseSittings } from '@/dental/sittingRules';
import { newlyTreated, type Sitting } from '@/dental/sittings';
import { toothEntries } from '@/dental/teeth';
import type { Values } from '@/engine/core/resource';
import type { Option } from '@/engine/core/wire';
import { hasId, tableOf } from '@/engine/server/database';
import {
  readAll,
  toOption,
  update,
  type Behaviour,
  type Completion,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal, refuseField } from '@/engine/server/refusal';
import { caseResource, type CaseValues } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { model } from '@/resources/model';
import type { Case } from '../calls';
import { caseColumn } from './caseQueries';

/** Carries corrections through the gateway to the case's behaviour, since they are no field of it. */
export interface Correcting extends Context {
  readonly correcting?: { readonly caseId: number; readonly sittings?: readonly Sitting[] };
}

/** An ordinary edit of a case, which also sets the stamps of the teeth in `sittings`. */
export function updateWithSittings(
  context: Context,
  caseId: number,
  { sittings, ...values }: Values,
): Promise<Case> {
  const { value, problem } = parseSittings(sittings);
  refuseField({}, 'sittings', problem);
  const correcting: Correcting = { ...context, correcting: { caseId, sittings: value } };
  return update(correcting, caseResource, caseId, values);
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

function stamped(cases: readonly Case[], key: 'modelId' | 'operatorId'): number[] {
  return cases.flatMap(({ teeth }) => toothEntries(teeth).flatMap(([, tooth]) => tooth[key] ?? []));
}

/** Of the models that treated these children before a transfer, those outside the user's scope. */
export async function foreignModelIds(context: Context, cases: readonly Case[]): Promise<number[]> {
  const countedIn = cases.flatMap(({ countedInId }) => countedInId ?? []);
  const ids = [...new Set([...stamped(cases, 'modelId'), ...countedIn])];
  if (ids.length === 0 || !context.principal.viewer) {
    return [];
  }
  const own = idsOf(await readAll(context, model, hasId(model, ids)));
  return ids.filter((id) => !own.includes(id));
}

export async function stampedOperators(system: Context, cases: readonly Case[]): Promise<Option[]> {
  const ids = [...new Set(stamped(cases, 'operatorId'))];
  return (await readAll(system, doctor, hasId(doctor, ids))).map(toOption);
}

/** A stamp has no foreign key. Cases that name the doctor in a field are left to the gateway's check. */
export const operatorBehaviour: Behaviour = {
  async beforeDelete({ db }, { id, displayName }) {
    const count = await db.$count(
      tableOf(caseResource),
      and(
        ne(caseColumn('operatorId'), id),
        ne(caseColumn('examinerId'), id),
        sql`${caseColumn('teeth')} @? ${`$.*.operatorId ? (@ == ${id})`}::jsonpath`,
      ),
    );
    if (count > 0) {
      throw new Refusal(Code.conflict, [
        `“${displayName}”仍被${count}条个案记录使用，不能删除`,
        `“${displayName}” cannot be deleted. It is still used by: Case (${count})`,
      ]);
    }
  },
};

// Draws a sample, and keeps what each case said at that moment.
import { and, eq, isNotNull, isNull, ne, notExists, or, type SQL } from 'drizzle-orm';
import { idsOf, pick } from '@/config';
import { Verify } from '@/dental/case';
import { isSealantRevisit, Programme } from '@/dental/form';
import { sealedSurfaces, toothEntries, withoutStamps } from '@/dental/teeth';
import { operatorName } from '@/dental/treatments';
import type { Option } from '@/engine/core/wire';
import { hasId, inBatches, tableOf } from '@/engine/server/database';
import {
  lockFields,
  readAll,
  readLocked,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import type { Case, Model } from '@/features/visits/calls';
import {
  caseColumn,
  drawAtRandom,
  hasSealedTooth,
  inClassOrder,
  inModel,
  isExamined,
  notErased,
} from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import type { NamedChild, Supervision } from '../calls';
import { supervisionPool, supervisionSample, type Sealing } from './tables';

export type Sample = typeof supervisionSample.$inferSelect;

function isTreatedIn(model: Model): SQL {
  if (model.type === Programme.fluoride) {
    return eq(caseColumn('fluorideApplied'), true);
  }
  // Every child of a sealant revisit was sealed at the first visit.
  return isSealantRevisit(model) ? isExamined : hasSealedTooth;
}

function mayBeDrawn({ db }: Context, model: Model): SQL | undefined {
  const earlier = eq(supervisionSample.caseId, caseColumn('id'));
  return and(
    inModel(model.id),
    isTreatedIn(model),
    notErased,
    // A child who came treated shows another team's work.
    isNull(caseColumn('countedInId')),
    ne(caseColumn('verify'), Verify.rejected),
    notExists(db.select().from(supervisionSample).where(earlier)),
  );
}

export function countPopulation(context: Context, model: Model): Promise<number> {
  return context.db.$count(tableOf(caseResource), mayBeDrawn(context, model));
}

/** The children who may be drawn. None can be changed or deleted until the transaction ends. */
export function lockPopulation(context: Context, model: Model): Promise<Pick<Case, 'id'>[]> {
  return lockFields(context, caseResource, mayBeDrawn(context, model), []);
}

function operatorOf(row: Case, number: number): Option {
  const id = row.teeth?.[number]?.operatorId ?? Number(row.operatorId);
  return { id, name: operatorName(row, id) ?? '' };
}

export function namedChild(row: Case): NamedChild {
  return pick(row, 'id', 'name', 'gender', 'birthDate', 'schoolType', 'grade', 'className');
}

function sealedTeeth(row: Case, first: Case | undefined, buccal: boolean): Sealing[] {
  return toothEntries(row.teeth).flatMap(([number, tooth]) => {
    const surfaces = sealedSurfaces(tooth.sealed ? tooth : first?.teeth?.[number]);
    const sealer = tooth.sealed || tooth.resealed ? row : first;
    return sealer && surfaces.length > 0
      ? {
          number,
          // A form without surfaces records only the biting surface.
          surfaces: buccal ? surfaces : ['occlusal'],
          operator: operatorOf(sealer, number),
        }
      : [];
  });
}

function toSample(supervisionId: number, row: Case, first: Case | undefined): Sample | [] {
  const { form, teeth } = row;
  if (!form || !teeth) {
    return [];
  }
  const sealings = sealedTeeth(row, first, form.buccal);
  return {
    caseId: row.id,
    supervisionId,
    child: namedChild(row),
    form: { ...form, questions: [] },
    original: {
      teeth: withoutStamps(teeth),
      examiner: { id: Number(row.examinerId), name: String(row.names.examinerId) },
      sealings,
    },
    teeth: null,
    absence: null,
  };
}

export async function drawSample(
  context: Context,
  { id, sampleSize }: Supervision,
  model: Model,
): Promise<void> {
  const population = await lockPopulation(context, model);
  await context.db
    .insert(supervisionPool)
    .values({ supervisionId: id, caseIds: idsOf(population) });
  const drawn = hasId(caseResource, idsOf(drawAtRandom(population, sampleSize)));
  const cases = await readLocked(unrestricted(context), caseResource, drawn);
  const firstIds = cases.flatMap(({ firstCaseId }) => firstCaseId ?? []);
  const firsts = await readAll(unrestricted(context), caseResource, hasId(caseResource, firstIds));
  const byId = new Map<unknown, Case>(firsts.map((first) => [first.id, first]));
  const samples = cases.flatMap((row) => toSample(id, row, byId.get(row.firstCaseId)));
  for (const batch of inBatches(samples)) {
    await context.db.insert(supervisionSample).values(batch);
  }
}

/** By grade and class. */
export async function readSamples({ db }: Context, supervisionId: number): Promise<Sample[]> {
  const samples = await db
    .select()
    .from(supervisionSample)
    .where(eq(supervisionSample.supervisionId, supervisionId));
  return samples.sort((one, other) => inClassOrder(one.child, other.child));
}

/** How many children the supervisor has charted or marked absent. */
export function countEntries({ db }: Context, id: number): Promise<number> {
  const { supervisionId, teeth, absence } = supervisionSample;
  return db.$count(
    supervisionSample,
    and(eq(supervisionId, id), or(isNotNull(teeth), isNotNull(absence))),
  );
}

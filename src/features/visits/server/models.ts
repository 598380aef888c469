// The rules of models: who may make them, their default names and places, and what goes when one
// is deleted.
import { and, not } from 'drizzle-orm';
import type { Label } from '@/config';
import { Round } from '@/dental/form';
import { references } from '@/engine/core/fields';
import { parseField } from '@/engine/core/parse';
import type { RowOf, ValuesOf } from '@/engine/core/resource';
import { hasId, tableOf } from '@/engine/server/database';
import {
  createMany,
  read,
  readAll,
  readEach,
  readLocked,
  removeMany,
  unrestricted,
  updateMany,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal, refuseField } from '@/engine/server/refusal';
import { campus } from '@/resources/campus';
import { caseResource } from '@/resources/case';
import { hospital } from '@/resources/hospital';
import { model } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import { school } from '@/resources/school';
import type { Model } from '../calls';
import { inModel, isExamined } from './caseQueries';
import { mayManage, type ModelType } from './modelTypes';
import { returnMovedCases } from './roster/undo';

type ModelValues = ValuesOf<typeof model>;

export const SCHOOLS = references(['学校', 'Schools'], 'school', { required: true, max: 200 });

function refuseUnlessManaged({ principal }: Context, type: ModelType): void {
  if (!mayManage(principal, type)) {
    const problem: Label = ['贵院无权管理此类型', 'Your hospital may not manage this type'];
    refuseField(model.fields, 'modelTypeId', problem, Code.forbidden);
  }
}

/** Reads a model type, and refuses a user who may not manage it. */
export async function managedType(context: Context, modelTypeId: number): Promise<ModelType> {
  const type = await read(unrestricted(context), modelType, modelTypeId);
  refuseUnlessManaged(context, type);
  return type;
}

/** What a batch of models refers to. */
interface Named {
  readonly typeOf: (id: number) => ModelType;
  readonly schoolOf: (id: number) => RowOf<typeof school>;
  readonly hospitalOf: (id: number) => RowOf<typeof hospital>;
  readonly firstOf: (id: number) => Model;
  /** Of their hospitals, each one's main campus last. */
  readonly campuses: readonly RowOf<typeof campus>[];
}

async function loadNamed(system: Context, all: readonly ModelValues[]): Promise<Named> {
  const ids = (name: `${'modelType' | 'school' | 'hospital' | 'firstModel'}Id`): number[] =>
    all.flatMap((values) => values[name] ?? []);
  return {
    typeOf: await readEach(system, modelType, ids('modelTypeId')),
    schoolOf: await readEach(system, school, ids('schoolId')),
    hospitalOf: await readEach(system, hospital, ids('hospitalId')),
    firstOf: await readEach(system, model, ids('firstModelId')),
    campuses: await readAll(system, campus, hasId(campus, ids('hospitalId'), 'hospitalId')),
  };
}

/**
 * The default campus. An area admin who engages a hospital from another region cannot see its
 * campuses, so cannot choose one.
 */
function mainCampusId({ campuses }: Named, hospitalId: number): number {
  const main = campuses.findLast((one) => one.hospitalId === hospitalId);
  if (!main) {
    throw new Refusal(Code.invalid, [
      '该医院还没有院区，请先添加',
      'The hospital has no campus. Add one first',
    ]);
  }
  return main.id;
}

function defaultName(named: Named, values: ModelValues, type: ModelType): string {
  const place = values.schoolId
    ? named.schoolOf(values.schoolId)
    : named.hospitalOf(values.hospitalId);
  const notes = `${values.appointment ? '（预约）' : ''}${values.yearType === Round.revisit ? '复查' : ''}`;
  return `${place.displayName} ${values.year}年${type.name}${notes}`;
}

/** A revisit counts where its first visit does. */
function defaultPlace(named: Named, values: ModelValues, campusId: number): string | null {
  if (values.firstModelId) {
    return named.firstOf(values.firstModelId).regionCode;
  }
  const venue = values.schoolId
    ? named.schoolOf(values.schoolId)
    : named.campuses.find(({ id }) => id === campusId);
  return venue?.regionCode ?? null;
}

export const modelBehaviour: Behaviour<typeof model> = {
  async complete(context, changes) {
    const named = await loadNamed(
      unrestricted(context),
      changes.map(({ values }) => values),
    );
    return changes.map(({ values, before }) => {
      const type = named.typeOf(values.modelTypeId);
      refuseUnlessManaged(context, type);
      const campusId = values.campusId ?? mainCampusId(named, values.hospitalId);
      return {
        ...values,
        type: type.type,
        campusId,
        regionCode:
          values.regionCode ?? before?.regionCode ?? defaultPlace(named, values, campusId),
        name: values.name ?? defaultName(named, values, type),
      };
    });
  },

  // A corrected place reaches the revisits that shared the wrong one.
  async afterUpdate(context, { id, regionCode }, before) {
    if (regionCode !== before.regionCode) {
      const system = unrestricted(context);
      const revisits = await readLocked(system, model, hasId(model, [id], 'firstModelId'));
      const shared = revisits.filter((each) => each.regionCode === before.regionCode);
      await updateMany(
        system,
        model,
        shared.map((each) => ({ before: each, given: { regionCode } })),
      );
    }
  },

  // A model's cases are deleted with it while none is examined. Otherwise they stay, and the
  // gateway refuses the deletion.
  async beforeDelete(context, row) {
    await managedType(context, row.modelTypeId);
    if ((await context.db.$count(tableOf(caseResource), and(inModel(row.id), isExamined))) === 0) {
      await returnMovedCases(unrestricted(context), row.id);
      await removeMany(unrestricted(context), caseResource, and(inModel(row.id), not(isExamined)));
    }
  },
};

export function createForSchools(
  context: Context,
  { schoolIds, ...values }: Record<string, unknown>,
): Promise<Model[]> {
  const { value, problem } = parseField(SCHOOLS, schoolIds);
  refuseField({ schoolIds: SCHOOLS }, 'schoolIds', problem);
  const models = (value as number[]).map((id) => ({ ...values, appointment: false, schoolId: id }));
  return createMany(context, model, models);
}

// The rules of models and quotas: who may make them, their default names, and what goes when a
// model is deleted.
import { and, eq, not } from 'drizzle-orm';
import type { Label } from '@/config';
import { Round } from '@/dental/form';
import { references } from '@/engine/core/fields';
import { parseField } from '@/engine/core/parse';
import type { ValuesOf } from '@/engine/core/resource';
import { columnOf, tableOf } from '@/engine/server/database';
import {
  createMany,
  eachChange,
  read,
  readAll,
  removeMany,
  unrestricted,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal, refuseField } from '@/engine/server/refusal';
import { campus } from '@/resources/campus';
import { caseResource } from '@/resources/case';
import { hospital } from '@/resources/hospital';
import { model } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import type { quota } from '@/resources/quota';
import { school } from '@/resources/school';
import type { Model } from '../calls';
import { inModel, isExamined } from './caseQueries';
import { mayManage, type ModelType } from './modelTypes';
import { returnMovedCases } from './roster/undo';

type ModelValues = ValuesOf<typeof model>;

const SCHOOLS = references(['学校', 'Schools'], 'school', { required: true, max: 200 });

/** Reads a model type, and refuses a user who may not manage it. */
export async function managedType(context: Context, modelTypeId: number): Promise<ModelType> {
  const type = await read(unrestricted(context), modelType, modelTypeId);
  if (!mayManage(context.principal, type)) {
    const problem: Label = ['贵院无权管理此类型', 'Your hospital may not manage this type'];
    refuseField(model.fields, 'modelTypeId', problem, Code.forbidden);
  }
  return type;
}

/**
 * The default campus. An area admin who engages a hospital from another region cannot see its
 * campuses, so cannot choose one.
 */
async function mainCampusId(system: Context, hospitalId: number): Promise<number> {
  const campuses = await readAll(system, campus, eq(columnOf(campus, 'hospitalId'), hospitalId));
  const main = campuses.at(-1);
  if (!main) {
    throw new Refusal(Code.invalid, [
      '该医院还没有院区，请先添加',
      'The hospital has no campus. Add one first',
    ]);
  }
  return main.id;
}

async function defaultName(system: Context, values: ModelValues, type: ModelType): Promise<string> {
  const place = values.schoolId
    ? await read(system, school, values.schoolId)
    : await read(system, hospital, values.hospitalId);
  const notes = `${values.appointment ? '（预约）' : ''}${values.yearType === Round.revisit ? '复查' : ''}`;
  return `${place.displayName} ${values.year}年${type.name}${notes}`;
}

export const modelBehaviour: Behaviour<typeof model> = {
  complete: eachChange(async (context, { values }) => {
    const system = unrestricted(context);
    const type = await managedType(context, values.modelTypeId);
    return {
      ...values,
      type: type.type,
      campusId: values.campusId ?? (await mainCampusId(system, values.hospitalId)),
      name: values.name ?? (await defaultName(system, values, type)),
    };
  }),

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

export const quotaBehaviour: Behaviour<typeof quota> = {
  complete: eachChange(async (context, { values }) => {
    const system = unrestricted(context);
    const { displayName } = await read(system, hospital, values.hospitalId);
    const type = await read(system, modelType, values.modelTypeId);
    return { ...values, name: `${displayName} ${values.year}年${type.name}` };
  }),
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

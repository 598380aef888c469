// The rules of models: who may make them, their default names and places, and what goes when one
// is deleted.
import { and, eq, not } from 'drizzle-orm';
import type { Label } from '@/config';
import { Round } from '@/dental/form';
import { references } from '@/engine/core/fields';
import { parseField } from '@/engine/core/parse';
import type { ValuesOf } from '@/engine/core/resource';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import {
  createMany,
  eachChange,
  read,
  readAll,
  readLocked,
  removeMany,
  unrestricted,
  update,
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

/** A revisit counts where its first visit does. */
async function defaultPlace(
  system: Context,
  values: ModelValues,
  campusId: number,
): Promise<string | null> {
  if (values.firstModelId) {
    return (await read(system, model, values.firstModelId)).regionCode;
  }
  const venue = values.schoolId
    ? read(system, school, values.schoolId)
    : read(system, campus, campusId);
  return (await venue).regionCode;
}

export const modelBehaviour: Behaviour<typeof model> = {
  complete: eachChange(async (context, { values, before }) => {
    const system = unrestricted(context);
    const type = await managedType(context, values.modelTypeId);
    const campusId = values.campusId ?? (await mainCampusId(system, values.hospitalId));
    return {
      ...values,
      type: type.type,
      campusId,
      regionCode:
        values.regionCode ?? before?.regionCode ?? (await defaultPlace(system, values, campusId)),
      name: values.name ?? (await defaultName(system, values, type)),
    };
  }),

  // A corrected place reaches the revisits that shared the wrong one.
  async afterUpdate(context, { id, regionCode }, before) {
    if (regionCode !== before.regionCode) {
      const system = unrestricted(context);
      const revisits = await readLocked(system, model, hasId(model, [id], 'firstModelId'));
      for (const revisit of revisits.filter((each) => each.regionCode === before.regionCode)) {
        await update(system, model, revisit.id, { version: revisit.version, regionCode });
      }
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

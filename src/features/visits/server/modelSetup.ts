import type { SchoolType } from '@/config';
import { chartsWholeMouth, Programme, type ExamForm } from '@/dental/form';
import { read, unrestricted, type Context } from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import { model as models } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import { school } from '@/resources/school';
import type { Model } from '../calls';
import { readQuestions, type ModelType } from './modelTypes';

/** A model, with all that decides how its children are examined. */
export interface ModelSetup {
  readonly model: Model;
  readonly type: ModelType;
  readonly form: ExamForm;
  readonly schoolType: SchoolType | null;
}

/** Refuses a model outside the user's scope. */
export async function loadModelSetup(context: Context, modelId: number): Promise<ModelSetup> {
  const system = unrestricted(context);
  const model = await read(context, models, modelId);
  const type = await read(system, modelType, model.modelTypeId);
  const form: ExamForm = {
    programme: type.type,
    yearType: model.yearType,
    wholeMouth: chartsWholeMouth(type),
    targetTeeth: type.targetTeeth,
    buccal: context.principal.deployment?.buccal ?? false,
    questions: await readQuestions(context, type),
  };
  const schoolType = model.schoolId ? (await read(system, school, model.schoolId)).type : null;
  return { model, type, form, schoolType };
}

/** How to read a roster's grades. Appointments have no school, so go by the programme's ages. */
export function schoolTypeFor({
  schoolType,
  model,
}: Pick<ModelSetup, 'schoolType' | 'model'>): SchoolType {
  return schoolType ?? (model.type === Programme.fluoride ? 1 : 2);
}

export function closedToNewcomers(): Refusal {
  return new Refusal(Code.invalid, [
    '窝沟封闭复查只包含初诊时封闭过的儿童，不能添加',
    'A sealant revisit takes only children sealed at the first visit',
  ]);
}

import { and, eq } from 'drizzle-orm';
import { isErased } from '@/dental/case';
import { masked } from '@/engine/core/sensitive';
import { columnOf, hasId } from '@/engine/server/database';
import {
  read,
  readAll,
  record,
  toOption,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { caseResource } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { hospital } from '@/resources/hospital';
import { model as models } from '@/resources/model';
import type { Sheet } from '../calls';
import { inClassOrder, inModel } from './caseQueries';
import { loadEarlierExams } from './earlierExams';
import { lastExams } from './history';
import { loadModelSetup } from './modelSetup';
import { toTypeOption } from './modelTypes';
import { foreignModelIds } from './sittings';

export async function loadSheet(
  context: Context,
  modelId: number,
  purpose: 'read' | 'print',
): Promise<Omit<Sheet, 'formPass'>> {
  const system = unrestricted(context);
  const { model, type, form, schoolType } = await loadModelSetup(context, modelId);
  const cases = (await readAll(context, caseResource, inModel(modelId))).sort(
    (one, other) => Number(isErased(one)) - Number(isErased(other)) || inClassOrder(one, other),
  );
  // Until doctors are assigned, an admin who keys in a paper register may name any of the hospital's.
  const team = and(
    eq(columnOf(doctor, 'hospitalId'), model.hospitalId),
    model.doctorIds.length > 0 ? hasId(doctor, model.doctorIds) : undefined,
  );
  const { minAge, maxAge, letter, aftercare } = type;
  const earlierFor = await loadEarlierExams(context, cases);
  await record(context, models, purpose, [{ rowId: modelId }]);
  return {
    model,
    modelType: { ...toTypeOption(type), minAge, maxAge, letter, aftercare },
    form,
    schoolType,
    hospitalTelephone: (await read(system, hospital, model.hospitalId)).telephone,
    doctors: (await readAll(context, doctor, team)).reverse().map(toOption),
    cases: cases.map((row) => masked(caseResource, row)),
    lastVisits: await lastExams(context, cases),
    earlierExams: Object.fromEntries(cases.map((row) => [row.id, earlierFor(row, row.id)])),
    foreignModelIds: await foreignModelIds(context, cases),
  };
}

// Who may use which model type, its questions, and the types that a new site starts with. Only
// super admins read the resource itself.
import { areaAdmins, Role } from '@/config';
import type { ModelTypeOption } from '@/dental/dictionaries';
import { optionsIn, Programme, questionsIn, type Question } from '@/dental/form';
import type { RowOf } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import {
  createMany,
  eachChange,
  readAll,
  unrestricted,
  type Behaviour,
  type Context,
  type Principal,
} from '@/engine/server/gateway';
import { refuseField } from '@/engine/server/refusal';
import { modelType } from '@/resources/modelType';
import { question } from '@/resources/question';

export type ModelType = RowOf<typeof modelType>;

/** A type that lists no hospitals is for all of them. Area and super admins have every type. */
export function mayView({ viewer }: Principal, { viewerIds, managerIds }: ModelType): boolean {
  if (!viewer || areaAdmins.includes(viewer.role) || viewerIds.length === 0) {
    return true;
  }
  return [...viewerIds, ...managerIds].some((id) => id === viewer.hospitalId);
}

export function mayManage(principal: Principal, type: ModelType): boolean {
  const { viewer } = principal;
  if (viewer?.role !== Role.hospitalAdmin) {
    return viewer?.role !== Role.doctor;
  }
  return type.managerIds.length === 0
    ? mayView(principal, type)
    : type.managerIds.some((id) => id === viewer.hospitalId);
}

export function toTypeOption({ id, name, type, color, revisitMonths }: ModelType): ModelTypeOption {
  return { id, name, type, color, revisitMonths };
}

export async function readQuestions(
  context: Context,
  { questionIds }: ModelType,
): Promise<Question[]> {
  const rows =
    questionIds.length > 0
      ? await readAll(unrestricted(context), question, hasId(question, questionIds))
      : [];
  return questionsIn(rows, questionIds);
}

export const questionBehaviour: Behaviour<typeof question> = {
  complete: eachChange((_context, { values }) => {
    const options = optionsIn(values.options);
    if (values.options !== null && options.length < 2) {
      refuseField(question.fields, 'options', [
        '至少需要两个不同的选项',
        'Needs at least two different options',
      ]);
    }
    return { ...values, options: options.join('\n') || null };
  }),
};

/** One model type for each programme, so that a new site can start work at once. */
export async function createStarterTypes(context: Context): Promise<void> {
  await createMany(context, modelType, [
    {
      name: '窝沟封闭',
      type: Programme.sealant,
      charting: 'target',
      minAge: 6,
      maxAge: 9,
      letter:
        '孩子六岁左右长出的第一恒磨牙（六龄牙）要用一辈子。它的咬合面沟缝深，不容易刷干净，最容易生龋。窝沟封闭是把一层保护材料涂在沟缝里，不磨牙、不打针，每颗牙只需几分钟。',
      aftercare:
        '封闭后当天不要吃过黏、过硬的食物。咬合稍高是正常的，通常两三天后消失。\n封闭不能代替刷牙：请坚持早晚用含氟牙膏刷牙。封闭剂可能脱落，请按时参加复查。',
    },
    {
      name: '局部涂氟',
      type: Programme.fluoride,
      color: '#13A8A8',
      charting: 'whole',
      minAge: 3,
      maxAge: 6,
      letter:
        '乳牙生龋会影响孩子吃饭、说话和恒牙的生长。涂氟是把少量含氟材料涂在牙面上，让牙齿更不容易生龋，过程不痛，只需几分钟，每年两次。',
      aftercare:
        '涂氟后半小时内不要喝水或漱口，四小时内只吃软的食物，当晚不刷牙。\n牙面暂时发黄是正常的，第二天刷牙后即可恢复。请每天帮孩子刷牙两次，少吃甜食。',
    },
  ]);
}

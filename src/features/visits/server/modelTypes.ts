// Model types as the people who use them see them. Only super admins read the resource itself.
import { areaAdmins, Role } from '../../../config/roles';
import type { ModelTypeOption } from '../../../dental/dictionaries';
import { optionsIn, questionsIn, type Question } from '../../../dental/form';
import type { RowOf } from '../../../engine/core/resource';
import { hasId } from '../../../engine/server/database/tables';
import {
  readAll,
  unrestricted,
  type Behaviour,
  type Context,
  type Principal,
} from '../../../engine/server/gateway';
import { refuseProblems } from '../../../engine/server/refusal';
import { modelType } from '../../../resources/modelType';
import { question } from '../../../resources/question';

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

export async function questionsOf(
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
  async complete(_context, changes) {
    return changes.map(({ values }) => {
      const options = optionsIn(values.options);
      if (values.options !== null && options.length < 2) {
        refuseProblems(
          { options: ['至少需要两个不同的选项', 'Needs at least two different options'] },
          question.fields,
        );
      }
      return { ...values, options: options.join('\n') || null };
    });
  },
};

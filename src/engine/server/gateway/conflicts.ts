import type { Label } from '../../../config/label';
import { conditionOf } from '../../core/actions';
import { whyNot } from '../../core/conditions';
import type { Resource, Row } from '../../core/resource';
import { Code } from '../../core/wire/answer';
import { databaseErrorOf } from '../database/connection';
import { uniqueKeyName } from '../database/tables';
import { Refusal, refuseProblems } from '../refusal';

export function stale({ version, updatedBy, updatedAt }: Row): Refusal {
  const reason: Label = [
    `该记录已被${updatedBy}修改，本次修改未保存`,
    `${updatedBy} has changed this record, so your changes were not saved`,
  ];
  return new Refusal(Code.conflict, reason, { stale: { version, updatedBy, updatedAt } });
}

/** Refuses an edit, a deletion or an action on a row that its `when` does not hold for. */
export function refuseUnlessApplies(resource: Resource, right: string, row: Row): void {
  const reason = whyNot(conditionOf(resource, right), resource.fields, row);
  if (reason) {
    const [zh, en] =
      resource.actions[right]?.label ??
      (right === 'update' ? ['编辑', 'Edit'] : ['删除', 'Delete']);
    throw new Refusal(Code.conflict, [
      `“${row.displayName}”不能${zh}：${reason[0]}`,
      `“${en}” does not apply to “${row.displayName}”: ${reason[1]}`,
    ]);
  }
}

/** Leaves unique keys to the database, which alone is right when two writes race. */
export async function refusingDuplicates<Result>(
  resource: Resource,
  write: PromiseLike<Result>,
): Promise<Result> {
  try {
    return await write;
  } catch (error) {
    const constraint = databaseErrorOf(error)?.constraint;
    const name = resource.unique.find((key) => uniqueKeyName(resource, key) === constraint)?.at(-1);
    const problem: Label = ['已存在，不能重复', 'Already exists'];
    refuseProblems(name ? { [name]: problem } : {}, resource.fields, Code.conflict);
    throw error;
  }
}

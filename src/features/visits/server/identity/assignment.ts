// Gives each case that is being written its child.
import type { Label } from '@/config';
import { isAnotherChild } from '@/dental/matching';
import type { Completion, Context } from '@/engine/server/gateway';
import { Code, refuseField } from '@/engine/server/refusal';
import { caseResource } from '@/resources/case';
import type { Model } from '../../calls';
import { placeChildren, refusalOf, type Placement } from '../placement';
import { addChildren, describeChildren } from './children';
import { takeTurnToMatch } from './known';

type Change = Completion<typeof caseResource>;

const HERE: Label = ['该儿童已在名单中', 'This child is on the roster already'];
const IN_ROUND: Label = [
  '该儿童本轮已在另一个模型的名单中',
  "The child is on another model's roster in this round",
];
const IS_REVISIT: Label = [
  '复查个案不能改成另一名儿童。请修改初诊个案，或把这次检查转给另一名儿童',
  'A revisit cannot become another child. Edit its first visit, or move the exam to the other child',
];

/** A plain write settles nothing and moves nobody, so all but a newcomer are refused. */
function childFor({ values }: Change, placement: Placement): number | null {
  if (placement.outcome === 'added') {
    return placement.childId;
  }
  throw refusalOf(
    values,
    placement.outcome === 'refused'
      ? placement
      : { reason: placement.outcome === 'present' ? HERE : IN_ROUND },
  );
}

/**
 * Sets `childId` in the changes' values. What a user writes is matched here. The system has matched
 * its children already: it names the child, or names none for a new one.
 */
export async function assignChildren(
  context: Context,
  model: Model,
  changes: readonly Change[],
): Promise<void> {
  const isUser = context.principal.viewer !== undefined;
  const arriving = changes.filter(
    ({ values, before }) => !before || (isUser && isAnotherChild(before, values)),
  );
  if (arriving.some(({ before }) => before?.firstCaseId)) {
    refuseField(caseResource.fields, 'name', IS_REVISIT, Code.conflict);
  }
  const childIds: (number | null)[] = arriving.map(({ values }) => values.childId);
  if (isUser && arriving.length > 0) {
    await takeTurnToMatch(context, model.edition);
    const children = arriving.map(({ values }) => values);
    const ignoring = arriving.flatMap(({ before }) => before?.id ?? []);
    const placements = await placeChildren(context, model, children, { ignoring });
    placements.forEach((placement, at) => {
      childIds[at] = childFor(arriving[at] as Change, placement);
    });
  }
  const newcomers = arriving.filter((_, at) => !childIds[at]).map(({ values }) => values);
  const added = (await addChildren(context, model.edition, newcomers)).reverse();
  const known = arriving.filter(({ values }, at) => childIds[at] && !values.firstCaseId);
  arriving.forEach(({ values }, at) => {
    values.childId = childIds[at] ?? added.pop() ?? 0;
  });
  await describeChildren(
    context,
    known.map(({ values }) => values),
  );
}

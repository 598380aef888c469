// Gives each case that is being written its child.
import type { Label } from '@/config';
import { isAnotherChild, numbersAgree } from '@/dental/matching';
import type { Completion, Context } from '@/engine/server/gateway';
import { Code, refuseField } from '@/engine/server/refusal';
import { caseResource } from '@/resources/case';
import type { Model } from '../../calls';
import { placeChildren, refusalOf, type Placement } from '../placement';
import { addChildren, describeChildren } from './children';
import { matchChildren, takeTurnToMatch, toSighting } from './known';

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
 * The edits that put another child in a case: those that change too much for a correction, and those
 * that give it just what a known child has, such as a twin's name or a namesake's number.
 */
async function findMixUps(
  context: Context,
  model: Model,
  changes: readonly Change[],
): Promise<Change[]> {
  const plain = changes.filter(({ before, values }) => before && isAnotherChild(before, values));
  // A first number joins two children instead, since it says who the child has been all along.
  const gainsFirstNumber = ({ before, values }: Change): boolean =>
    !before?.idCard && !before?.documentNumber && Boolean(values.idCard ?? values.documentNumber);
  const unsure = changes.filter(
    (change) =>
      !plain.includes(change) &&
      !gainsFirstNumber(change) &&
      (['name', 'birthDate', 'idCard', 'documentNumber'] as const).some(
        (name) => change.before?.[name] && change.before[name] !== change.values[name],
      ),
  );
  const rows = unsure.map(({ values }) => toSighting(values));
  const matches = rows.length > 0 ? await matchChildren(context, model.edition, rows) : [];
  return plain.concat(
    unsure.filter(({ before, values }, at) => {
      const { verdict, record } = matches[at]?.lookalikes[0] ?? {};
      const keepsNumber = before && numbersAgree(before, values);
      return (
        verdict === 'same' && record?.case && record.childId !== before?.childId && !keepsNumber
      );
    }),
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
  const mixUps = isUser ? await findMixUps(context, model, changes) : [];
  const arriving = changes.filter((change) => !change.before || mixUps.includes(change));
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

// Gives each case that is being written its child.
import type { Label } from '@/config';
import { isAnotherChild, numbersAgree } from '@/dental/matching';
import { loadNamer, type Completion, type Context } from '@/engine/server/gateway';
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
async function childFor(
  context: Context,
  { values }: Change,
  placement: Placement,
): Promise<number | null> {
  if (placement.outcome === 'added') {
    return placement.childId;
  }
  if (placement.outcome === 'refused') {
    throw refusalOf(values, placement);
  }
  const { id } = placement.found.case;
  const naming = await loadNamer(context, caseResource, [id]);
  throw refusalOf(values, {
    reason: naming(placement.outcome === 'present' ? HERE : IN_ROUND, id),
  });
}

/** Whether the edit could give the case just what a known child has, such as a twin's name. */
function mayBeMixUp({ before, values }: Change): boolean {
  // A first number joins two children instead, since it says who the child has been all along.
  const gainsFirstNumber =
    !before?.idCard && !before?.documentNumber && Boolean(values.idCard ?? values.documentNumber);
  const replaces = (['name', 'birthDate', 'idCard', 'documentNumber'] as const).some(
    (name) => before?.[name] && before[name] !== values[name],
  );
  return replaces && !gainsFirstNumber && !(before && numbersAgree(before, values));
}

/** A user's new cases, and edits that put another child in a case, each with its child if known. */
async function matchArrivals(
  context: Context,
  model: Model,
  changes: readonly Change[],
): Promise<Map<Change, number | null>> {
  const arrives = ({ before, values }: Change): boolean =>
    !before || isAnotherChild(before, values);
  const asked = changes.filter((change) => arrives(change) || mayBeMixUp(change));
  const childIds = new Map<Change, number | null>();
  if (asked.length > 0) {
    await takeTurnToMatch(context, model.edition);
    const children = asked.map(({ values }) => values);
    const ignoring = asked.flatMap(({ before }) => before?.id ?? []);
    const placements = await placeChildren(context, model, children, { ignoring });
    for (const [at, placement] of placements.entries()) {
      const change = asked[at] as Change;
      if (arrives(change) || (placement.surely && placement.surely !== change.before?.childId)) {
        if (change.before?.firstCaseId) {
          refuseField(caseResource.fields, 'name', IS_REVISIT, Code.conflict);
        }
        childIds.set(change, await childFor(context, change, placement));
      }
    }
  }
  return childIds;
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
  const matched = context.principal.viewer && (await matchArrivals(context, model, changes));
  const arriving = matched ? [...matched.keys()] : changes.filter(({ before }) => !before);
  const childIds = matched ? [...matched.values()] : arriving.map(({ values }) => values.childId);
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

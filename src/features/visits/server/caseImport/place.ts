// Gives each row of one model its case, or the way to a new one. No child is counted twice.
import { and } from 'drizzle-orm';
import { groupedBy } from '../../../../config/collections';
import { FollowUp, Verify } from '../../../../dental/case';
import { isSealantRevisit } from '../../../../dental/form';
import { hasId } from '../../../../engine/server/database/tables';
import { readAll, readLocked, unrestricted, type Context } from '../../../../engine/server/gateway';
import { WHOLE_ROW, type Entry } from '../../../../engine/server/import/job';
import { caseResource, childFields } from '../../../../resources/case';
import type { Case, Model } from '../../calls';
import { inModel, notErased, withName } from '../caseQueries';
import { matchKey, placeChildren, type Child } from '../placement';
import { revisitValues } from '../revisit';
import { adoptSpelling, casesOfChild, namesIn } from './child';
import * as fault from './faults';

/** Each entry's case in a model. An entry that may be several of them gets a problem. */
async function casesIn(
  context: Context,
  modelId: number,
  entries: readonly Entry[],
): Promise<Map<Entry, Case>> {
  const named = and(inModel(modelId), notErased, withName(entries.flatMap(namesIn)));
  const rows = entries.length > 0 ? await readLocked(context, caseResource, named) : [];
  const byName = groupedBy(rows, ({ name }) => name);
  const cases = new Map<Entry, Case>();
  for (const entry of entries) {
    const namesakes = namesIn(entry).flatMap((name) => byName.get(name) ?? []);
    const [row, another] = casesOfChild(entry, namesakes);
    if (another) {
      entry.problems.name = fault.SEVERAL_CHILDREN;
      entry.unmatched = true;
    } else if (row) {
      adoptSpelling(entry, row);
      cases.set(entry, row);
    }
  }
  return cases;
}

/** A new revisit begins as `createRevisit` would have begun it. Fluoride also takes newcomers. */
function follow(entry: Entry, model: Model, first: Case | undefined): void {
  const sealed = first && first.sealedTeeth > 0 && first.verify !== Verify.rejected;
  if (isSealantRevisit(model) && !sealed) {
    entry.problems[WHOLE_ROW] = fault.NOT_SEALED;
    entry.unmatched = true;
  } else if (first?.followUp === FollowUp.hasRevisit) {
    entry.problems[WHOLE_ROW] = fault.REVISITED_ELSEWHERE;
    entry.unmatched = true;
  } else if (first) {
    entry.seed = revisitValues(first, model.id);
    Object.assign(entry.values, { ...entry.seed, ...entry.values });
  }
}

function childOf({ before, values }: Entry): Child {
  const names = Object.keys(childFields);
  return Object.fromEntries(
    names.map((name) => [name, values[name] ?? before?.[name] ?? null]),
  ) as Child;
}

/** By the roster's own rule, except that an import of cases never moves a child. */
async function refuseCountingTwice(
  context: Context,
  model: Model,
  all: readonly Entry[],
): Promise<void> {
  const entries = all.filter(
    ({ before, values, unmatched }) =>
      !unmatched && values.name && (!before || (values.idCard ?? before.idCard) !== before.idCard),
  );
  const children = entries.map(childOf);
  const placements = entries.length > 0 ? await placeChildren(context, model, children) : [];
  placements.forEach((placement, at) => {
    const [entry, child] = [entries[at] as Entry, children[at] as Child];
    const column = child.idCard ? 'idCard' : WHOLE_ROW;
    entry.identity = child.idCard
      ? [model.modelTypeId, model.year, model.yearType, child.idCard].join()
      : `${model.id} ${matchKey(child)}`;
    if (placement.outcome === 'refused') {
      entry.problems[column] = placement.reason;
    } else if (placement.outcome === 'moved') {
      entry.problems[column] = fault.ON_ANOTHER_ROSTER;
    }
  });
}

/** Matches the entries of one model, and gives the first visits of those that are revisits, by id. */
export async function place(
  context: Context,
  model: Model,
  entries: readonly Entry[],
): Promise<Map<unknown, Case>> {
  for (const [entry, row] of await casesIn(context, model.id, entries)) {
    entry.before = row;
  }
  if (model.firstModelId === null) {
    await refuseCountingTwice(context, model, entries);
    return new Map();
  }
  const fresh = entries.filter(({ before, unmatched }) => !before && !unmatched);
  const firsts = await casesIn(context, model.firstModelId, fresh);
  fresh
    .filter(({ unmatched }) => !unmatched)
    .forEach((entry) => follow(entry, model, firsts.get(entry)));
  await refuseCountingTwice(context, model, entries);
  // Whoever has a revisit may see its first visit, assigned to that or not.
  const linked = entries.flatMap(({ before }) => (before as Case | undefined)?.firstCaseId ?? []);
  const rows = [
    ...firsts.values(),
    ...(await readAll(unrestricted(context), caseResource, hasId(caseResource, linked))),
  ];
  return new Map(rows.map((row) => [row.id, row]));
}

// Several features may each give a resource a behaviour. The gateway runs them as one.
import { and } from 'drizzle-orm';
import { holdsFiles } from '../../core/fileFields';
import { fieldNames, type Resource } from '../../core/resource';
import { resources } from '../database';
import { OperatorError } from '../runtime/installation';
import type { Behaviour, Context } from './context';

type Behaviours = Context['behaviours'];

/** Calls both with the same arguments, and merges what they add to the answer. */
function inTurn<Arguments extends unknown[], Result extends object | undefined | void>(
  first?: (...given: Arguments) => Promise<Result>,
  second?: (...given: Arguments) => Promise<Result>,
): ((...given: Arguments) => Promise<Result>) | undefined {
  if (!first || !second) {
    return first ?? second;
  }
  return async (...given) =>
    ({ ...(await first(...given)), ...(await second(...given)) }) as Result;
}

type Around = Behaviour['aroundWrite'];

function nested(outer: Around, inner: Around): Around {
  return outer && inner
    ? (context, ids, write, changed) =>
        outer(context, ids, () => inner(context, ids, write, changed), changed)
    : (outer ?? inner);
}

function compose(earlier: Behaviour, later: Behaviour): Behaviour {
  const both = { ...earlier, ...later };
  const actions = { ...earlier.actions };
  for (const [name, handler] of Object.entries(later.actions ?? {})) {
    actions[name] = inTurn(actions[name], handler) ?? handler;
  }
  if (earlier.complete && later.complete) {
    both.complete = async (context, changes) => {
      const completed = (await earlier.complete?.(context, changes)) ?? [];
      const next = changes.map((change, index) => ({ ...change, values: completed[index] ?? {} }));
      return later.complete?.(context, next) ?? completed;
    };
  }
  if (earlier.afterCreations && later.afterCreations) {
    both.afterCreations = async (context, rows) => {
      const first = await earlier.afterCreations?.(context, rows);
      const second = await later.afterCreations?.(context, rows);
      return rows.map((_, at) => ({ ...first?.[at], ...second?.[at] }));
    };
  }
  if (earlier.disclosable && later.disclosable) {
    both.disclosable = async (context) =>
      and(await earlier.disclosable?.(context), await later.disclosable?.(context));
  }
  return {
    ...both,
    aroundWrite: nested(earlier.aroundWrite, later.aroundWrite),
    outerWrite: nested(earlier.outerWrite, later.outerWrite),
    afterCreate: inTurn(earlier.afterCreate, later.afterCreate),
    afterUpdate: inTurn(earlier.afterUpdate, later.afterUpdate),
    beforeDelete: inTurn(earlier.beforeDelete, later.beforeDelete),
    afterDelete: inTurn(earlier.afterDelete, later.afterDelete),
    beforeDeletions: inTurn(earlier.beforeDeletions, later.beforeDeletions),
    afterAction: inTurn(earlier.afterAction, later.afterAction),
    afterChanges: inTurn(earlier.afterChanges, later.afterChanges),
    extras: { ...earlier.extras, ...later.extras },
    alsoFound: { ...earlier.alsoFound, ...later.alsoFound },
    loggedParts: { ...earlier.loggedParts, ...later.loggedParts },
    actions,
  };
}

/** The log keeps only a file's name, and the sweep deletes a file that no row holds. */
export function lostFileFaults(
  { name, fields, actions }: Resource,
  behaviour?: Behaviour,
): string[] {
  return Object.entries(actions).flatMap(([action, { fields: asked = {} }]) =>
    fieldNames(asked, holdsFiles)
      .filter((key) => !fields[key] && !behaviour?.actions?.[action])
      .map(
        (key) =>
          `${name}: action "${action}" asks for the file "${key}", and nothing keeps it. Give the row a computed field of that name.`,
      ),
  );
}

/**
 * One behaviour for each resource, from those of the features in order. Each `complete` gets the
 * values of the one before, a later `aroundWrite` runs inside an earlier, every `disclosable`
 * must hold, and the rest run in turn.
 */
export function composeBehaviours(byFeature: readonly Behaviours[]): Behaviours {
  const composed: Record<string, Behaviour> = {};
  for (const [given, behaviour] of byFeature.flatMap((each) => Object.entries(each))) {
    // Throws for a misspelt name, whose behaviour would otherwise never run.
    const { name } = resources.named(given);
    composed[name] = composed[name] ? compose(composed[name], behaviour) : behaviour;
  }
  const faults = resources.records.flatMap((one) => lostFileFaults(one, composed[one.name]));
  if (faults.length > 0) {
    throw new OperatorError(`The manifests have mistakes:\n${faults.join('\n')}`);
  }
  return composed;
}

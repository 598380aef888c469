// From what a caller sent to values that may be stored.
import { rowScopeOf } from '../../access/scope';
import { isRegion } from '../../config/regions';
import { isPersonal, type Field } from '../../manifest/fields';
import { isEmpty } from '../../manifest/parse';
import { mask } from '../../manifest/personal';
import { NOT_A_REGION } from '../../manifest/problems';
import { applies, defaultsOf, forbiddenChanges, validate } from '../../manifest/record';
import { READ_ONLY_KEYS, type Resource, type Row, type Values } from '../../manifest/resource';
import { Code } from '../../protocol/answer';
import { refuseProblems, refuseUnknown } from '../refusal';
import { checkAttachments } from './attachments';
import type { Context, Principal } from './context';
import { checkReferences, type Draft } from './references';

export interface Change {
  readonly given: Values;
  readonly before?: Row;
}

/** A row may come back as it was read, with its computed values and its masks. */
function isIgnored({ viewer }: Principal, field: Field, given: unknown, stored: unknown): boolean {
  const isMask = isPersonal(field) && typeof stored === 'string' && given === mask(stored);
  return isMask || (field.computed === true && viewer !== undefined);
}

function draftOf(
  { principal }: Context,
  resource: Resource,
  defaults: Values,
  { given, before }: Change,
): Draft {
  refuseUnknown(given, [...Object.keys(resource.fields), ...READ_ONLY_KEYS]);
  const values = { ...defaults };
  const { hospital } = rowScopeOf(resource.access.scope);
  for (const [name, field] of Object.entries(resource.fields)) {
    // A new row that names no hospital belongs to its author's.
    const leftOut = !before && name === hospital ? isEmpty(given[name]) : given[name] === undefined;
    if (!leftOut && !isIgnored(principal, field, given[name], before?.[name])) {
      values[name] = given[name];
    } else if (before && applies(field, before)) {
      values[name] = before[name];
    }
  }
  return { values, before, problems: {} };
}

function finish({ principal: { viewer } }: Context, resource: Resource, draft: Draft): Values {
  const { values, problems } = validate(resource.fields, draft.values, viewer);
  for (const [name, field] of Object.entries(resource.fields)) {
    const code = values[name];
    // A code that has left the table since it was stored may stay.
    const isNew = typeof code === 'string' && code !== draft.before?.[name];
    if (field.kind === 'region' && isNew && !isRegion(code)) {
      problems[name] = NOT_A_REGION;
    }
  }
  const forbidden = viewer ? forbiddenChanges(resource, values, viewer, draft.before) : {};
  refuseProblems(forbidden, resource.fields, Code.forbidden);
  refuseProblems({ ...draft.problems, ...problems }, resource.fields);
  return values;
}

/** Every field's value for each change, or a refusal of the first change that is wrong. */
export async function prepare(
  context: Context,
  resource: Resource,
  changes: readonly Change[],
): Promise<Values[]> {
  const defaults = defaultsOf(resource, context.principal.viewer);
  const drafts = changes.map((change) => draftOf(context, resource, defaults, change));
  await checkReferences(context, resource, drafts);
  await checkAttachments(context, resource, drafts);
  const valid = drafts.map((draft) => ({
    values: finish(context, resource, draft),
    before: draft.before,
  }));
  return (
    context.behaviours[resource.name]?.complete?.(context, valid) ??
    valid.map(({ values }) => values)
  );
}

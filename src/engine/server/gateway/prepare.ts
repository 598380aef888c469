// From what a caller sent to values that may be stored.
import { allRegions, currentRegion, isPlaceCode } from '@/config/regions';
import { parentFields } from '../../core/conditions';
import { isDerived } from '../../core/derived';
import { isPersonal, type Field, type Fields } from '../../core/fields';
import { mask } from '../../core/formats';
import { isEmpty, parseField } from '../../core/parse';
import { scopeFields } from '../../core/permissions';
import { NOT_A_DISTRICT, NOT_A_REGION } from '../../core/problems';
import {
  applies,
  entriesOf,
  forbiddenChanges,
  newRowValues,
  only,
  validate,
  widerFieldNames,
} from '../../core/record';
import {
  borrowsName,
  READ_ONLY_KEYS,
  type Resource,
  type Row,
  type Values,
} from '../../core/resource';
import { forEditing } from '../../core/sensitive';
import { holdRegions } from '../database/regions';
import { Code, refuseProblems, refuseUnknown } from '../refusal';
import { mapGently } from '../runtime/giveWay';
import { checkAttachments } from './attachments';
import { draftChildRows } from './childRows';
import type { Completion, Context, Principal } from './context';
import { checkReferences, type Draft } from './references';

export interface Change {
  readonly given: Values;
  readonly before?: Row;
}

/** A client may send a row back as it read it, so masked and computed values are ignored. */
function isIgnored({ viewer }: Principal, field: Field, given: unknown, stored: unknown): boolean {
  const isMask = isPersonal(field) && typeof stored === 'string' && given === mask(stored);
  return isMask || isDerived(field) || (field.computed === true && viewer !== undefined);
}

/** What is the same for every change of one write. */
interface Plan {
  readonly resource: Resource;
  readonly principal: Principal;
  readonly defaults: Values;
  /** The fields to work through. In a batch of new rows most keep their defaults, and are skipped. */
  readonly fields: Fields;
}

function planFor({ principal }: Context, resource: Resource, changes: readonly Change[]): Plan {
  const keys = new Set(changes.flatMap(({ given }) => Object.keys(given)));
  refuseUnknown(Object.fromEntries([...keys].map((key) => [key, true])), [
    ...Object.keys(resource.fields),
    ...READ_ONLY_KEYS,
    ...parentFields(resource).map(({ key }) => key),
    ...(borrowsName(resource) ? ['name'] : []),
  ]);
  const defaults = newRowValues(resource, principal.viewer);
  const filledIn = widerFieldNames(resource.fields);
  const editing = changes.some(({ before }) => before);
  const matters = ([name, field]: [string, Field]): boolean =>
    editing ||
    keys.has(name) ||
    filledIn.includes(name) ||
    !!field.when ||
    (!field.computed && !!parseField(field, defaults[name]).problem);
  return {
    resource,
    principal,
    defaults,
    fields: Object.fromEntries(
      Object.entries(editing ? forEditing(resource.fields) : resource.fields).filter(matters),
    ),
  };
}

function startDraft(
  { resource, principal, defaults, fields }: Plan,
  { given, before }: Change,
): Draft {
  const values = { ...defaults };
  const { hospital } = scopeFields(resource.access.scope);
  for (const [name, field] of entriesOf(fields)) {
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

function checkRegions(fields: Fields, { values, before, problems }: Draft): void {
  for (const [name, field] of entriesOf(fields)) {
    if (field.kind !== 'region' || !applies(field, values)) {
      continue;
    }
    const code = parseField(field, values[name]).value;
    // A stored code may stay, though its city has been given districts since.
    if (typeof code === 'string' && code !== before?.[name]) {
      const current = currentRegion(code);
      values[name] = current;
      if (!allRegions().has(current)) {
        problems[name] = NOT_A_REGION;
      } else if (!field.anyLevel && !isPlaceCode(current)) {
        problems[name] = NOT_A_DISTRICT;
      }
    }
  }
}

/** The changes over what is stored, with the problems that only the server can see. */
async function drafted(context: Context, plan: Plan, changes: readonly Change[]): Promise<Draft[]> {
  const { resource, fields } = plan;
  if (Object.values(resource.fields).some(({ kind }) => kind === 'region')) {
    await holdRegions(context.db);
  }
  const drafts = await mapGently(changes, (change) => startDraft(plan, change));
  await checkReferences(context, resource, drafts, fields);
  await checkAttachments(context, resource, drafts);
  drafts.forEach((draft) => checkRegions(fields, draft));
  await draftChildRows(resource, drafts, (rows, sent) =>
    drafted(context, planFor(context, rows, sent), sent),
  );
  return drafts;
}

function finish(
  { resource, principal: { viewer }, fields }: Plan,
  draft: Draft,
  given: Values,
): Completion {
  const { values, problems } = validate(fields, draft.values, viewer);
  const forbidden = viewer ? forbiddenChanges(resource, values, viewer, draft.before) : {};
  refuseProblems(forbidden, resource.fields, Code.forbidden);
  refuseProblems({ ...draft.problems, ...problems }, resource.fields);
  return { values: Object.assign(draft.values, values), before: draft.before, given };
}

/** Every field's value for each change, or a refusal of the first change that is wrong. */
export async function validated(
  context: Context,
  resource: Resource,
  changes: readonly Change[],
): Promise<Completion[]> {
  const plan = planFor(context, resource, changes);
  const drafts = await drafted(context, plan, changes);
  return mapGently(drafts, (draft, index) => finish(plan, draft, changes[index]?.given ?? {}));
}

/** The valid values, as the resource's `complete` hook leaves them. */
export async function prepare(
  context: Context,
  resource: Resource,
  changes: readonly Change[],
): Promise<Values[]> {
  const valid = await validated(context, resource, changes);
  const completed =
    (await context.behaviours[resource.name]?.complete?.(context, valid)) ??
    valid.map(({ values }) => values);
  const { fields } = resource;
  return Object.values(fields).some(isDerived)
    ? completed.map((values) => only(values, (name) => !isDerived(fields[name])))
    : completed;
}

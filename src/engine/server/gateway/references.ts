// Checks that what a write refers to exists, may be looked up, and agrees with the row.
import { and, sql } from 'drizzle-orm';
import type { Label } from '@/config';
import { conditionFrom, openParent, whyNot, type Condition } from '../../core/conditions';
import { isReferring, type Fields, type ReferringField } from '../../core/fields';
import { isEmpty, isId } from '../../core/parse';
import type { Problems } from '../../core/problems';
import { applies } from '../../core/record';
import { fieldEntries, type Resource, type Row, type Values } from '../../core/resource';
import { columnOf, columnsNamed, hasId, resources, tableOf, takeTurn } from '../database';
import { may, type Context } from './context';
import { readableScope, wideLookupScope } from './scope';

/** A row on its way to the table. */
export interface Draft {
  readonly values: Values;
  readonly problems: Problems;
  /** Absent on creation. */
  readonly before?: Row;
}

function withinPairs(field: ReferringField): [theirs: string, ours: string][] {
  return Object.entries(field.within ?? {});
}

function idsIn(value: unknown): number[] {
  return (Array.isArray(value) ? value : [value]).filter(isId);
}

/** A reference that stays as it was is not checked again: its editor may not be able to see it. */
function idsToCheck({ values, before }: Draft, name: string, field: ReferringField): number[] {
  if (values[name] === null) {
    return [];
  }
  const moved = withinPairs(field).some(
    ([, ours]) => ours !== 'id' && values[ours] !== before?.[ours],
  );
  const kept = new Set(moved ? [] : idsIn(before?.[name]));
  return applies(field, values) ? idsIn(values[name]).filter((id) => !kept.has(id)) : [];
}

async function loadTargets(
  context: Context,
  field: ReferringField,
  open: Condition,
  ids: number[],
): Promise<Map<unknown, Values>> {
  const target = resources.named(field.target);
  if (ids.length === 0 || !may(context, 'lookup', target)) {
    return new Map();
  }
  const scope = field.kind === 'reference' && field.wide ? wideLookupScope : readableScope;
  const names = ['id', ...Object.keys({ ...field.within, ...field.where, ...open })];
  const rows = await context.db
    .select(columnsNamed(target, names))
    .from(tableOf(target))
    .where(and(scope(target, context.principal), hasId(target, ids)))
    .orderBy(columnOf(target, 'id'))
    // Holds off their deletion until this write commits; an array of ids has no foreign key.
    // A parent whose state is tested must not change at all.
    .for(Object.keys(open).length > 0 ? 'no key update' : 'key share');
  return new Map(rows.map((row) => [row.id, row]));
}

/**
 * Checks the reference's `within`. A required field that a new row leaves empty is filled in from the
 * target, and an optional one that is empty is not compared.
 */
function disagreement(
  resource: Resource,
  field: ReferringField,
  draft: Draft,
  target: Values,
): Label | undefined {
  for (const [theirs, ours] of withinPairs(field)) {
    const unset = ours !== 'id' && isEmpty(draft.values[ours]);
    if (unset && !resource.fields[ours]?.required) {
      continue;
    }
    if (unset && !draft.before) {
      draft.values[ours] = target[theirs];
    }
    if (target[theirs] !== (ours === 'id' ? draft.before?.id : draft.values[ours])) {
      const [zh, en] = resource.fields[ours]?.label ?? resource.label;
      return [`与${zh}不符`, `Does not belong to this ${en.toLowerCase()}`];
    }
  }
  return undefined;
}

function unsuitability(field: ReferringField, open: Condition, row: Values): Label | undefined {
  const { fields } = resources.named(field.target);
  const reason = whyNot(conditionFrom(field.where), fields, row) ?? whyNot(open, fields, row);
  return reason && [`不能选择此项：其${reason[0]}`, `Cannot be chosen: ${reason[1]}`];
}

async function closesLoop(
  { db }: Context,
  resource: Resource,
  name: string,
  id: number,
  parentId: number,
): Promise<boolean> {
  // Two moves made at once could each look harmless and close a loop together.
  await takeTurn(db, `tree ${resource.name}`);
  const { rows } = await db.execute(sql`
    with recursive above (id) as (
      select ${parentId}::integer
      union
      select ${columnOf(resource, name)} from ${tableOf(resource)}
        join above on above.id = ${columnOf(resource, 'id')}
    )
    select 1 from above where id = ${id}`);
  return rows.length > 0;
}

async function checkField(
  context: Context,
  resource: Resource,
  name: string,
  field: ReferringField,
  drafts: readonly Draft[],
): Promise<void> {
  const wanted = drafts.flatMap((draft) => idsToCheck(draft, name, field));
  const open = openParent(resource, name);
  const targets = await loadTargets(context, field, open, [...new Set(wanted)]);
  for (const draft of drafts) {
    for (const id of idsToCheck(draft, name, field)) {
      const target = targets.get(id);
      let problem: Label | undefined = target
        ? (disagreement(resource, field, draft, target) ?? unsuitability(field, open, target))
        : ['所选记录不存在，或不在您的权限范围内', 'No such record within your scope'];
      const movesInTree = !problem && field.kind === 'reference' && field.target === resource.name;
      if (
        movesInTree &&
        draft.before &&
        (await closesLoop(context, resource, name, draft.before.id, id))
      ) {
        problem = ['不能选择自身或自己的下级', 'Cannot be itself or one of its descendants'];
      }
      if (problem) {
        draft.problems[name] = problem;
      }
    }
  }
}

/** Notes each bad reference on its draft, with one query per field however many drafts there are. */
export async function checkReferences(
  context: Context,
  resource: Resource,
  drafts: readonly Draft[],
  fields: Fields,
): Promise<void> {
  // Last field first: the narrower references come later, and fill in the wider ones.
  for (const [name, field] of fieldEntries(fields, isReferring).reverse()) {
    await checkField(context, resource, name, field, drafts);
  }
}

// The rows that a reference may name: those that its selector would offer this user.
import { and, sql } from 'drizzle-orm';
import { groupedBy } from '../../../config/collections';
import { isPersonal, type ReferenceField, type ReferencesField } from '../../core/fields';
import type { Resource, Row, Values } from '../../core/resource';
import { columnOf, columnsNamed, hasId, resources, tableOf } from '../database/tables';
import { may, readAll, scopeOf, type Context } from '../gateway';
import { wideScopeOf } from '../gateway/scope';
import { titleOf } from '../gateway/selection';
import { memoised } from '../spreadsheet/memoised';
import { shown } from './shown';
import { spelling } from './words';

export type Referring = ReferenceField | ReferencesField;

/** With the fields by which the reference is narrowed. */
export interface Target extends Values {
  readonly id: number;
  readonly name: string;
}

export interface Directory {
  readonly resource: Resource;
  readonly targets: ReadonlyMap<unknown, Target>;
  /** By name, or by what `tellApart` gives. */
  readonly named: (text: string) => Target[];
  /** Those whose name holds the text or is held in it, as with a short form. */
  readonly alike: (text: string) => Target[];
  /** The name, with what sets it apart from its namesakes. */
  readonly tellApart: (target: Pick<Target, 'id' | 'name'>) => string;
}

export async function targetsOf(context: Context, field: Referring): Promise<Target[]> {
  const { db, principal } = context;
  const resource = resources.named(field.target);
  if (!may(context, 'lookup', resource)) {
    return [];
  }
  const names = ['id', ...Object.keys(field.within ?? {})];
  const scope = field.kind === 'reference' && field.wide ? wideScopeOf : scopeOf;
  const suitable = Object.entries(field.where ?? {}).map(
    ([name, value]) => sql`${columnOf(resource, name)} is not distinct from ${value}`,
  );
  const targets = await db
    .select({
      ...columnsNamed(resource, names),
      name: titleOf(resource, principal.edition),
    })
    .from(tableOf(resource))
    .where(and(scope(resource, principal), ...suitable))
    .orderBy(columnOf(resource, 'id'));
  return targets as Target[];
}

/** The rest of its unique key: a doctor's phone, a hospital's region. */
function detailsOf({ unique: [key = []], title, fields }: Resource, row: Row): string {
  const details = Object.entries(fields)
    .filter(([name, field]) => key.includes(name) && name !== title && !isPersonal(field))
    .map(([name, field]) => shown({ name, field, aliases: [] }, row)[0]);
  return details.join(' ').replaceAll(' / ', '').trim();
}

/** `texts` are the cells to be looked up, so that only their namesakes need be read in full. */
export async function directoryOf(
  context: Context,
  field: Referring,
  texts: readonly string[],
): Promise<Directory> {
  const resource = resources.named(field.target);
  const all = await targetsOf(context, field);
  const targets = new Map<unknown, Target>(all.map((target) => [target.id, target]));
  const byName = groupedBy(all, ({ name }) => spelling(name));

  const written = [...new Set(texts)].map(spelling).join('\n');
  const namesakes = [...byName].flatMap(([name, group]) =>
    group.length > 1 && written.includes(name) ? group.map(({ id }) => id) : [],
  );
  const readable =
    namesakes.length > 0 && may(context, 'read', resource)
      ? await readAll(context, resource, hasId(resource, namesakes))
      : [];
  const details = new Map(readable.map((row) => [row.id, detailsOf(resource, row)]));
  const tellApart: Directory['tellApart'] = ({ id, name }) =>
    `${name}（${details.get(id) || `#${id}`}）`;
  const byDetails = groupedBy(
    namesakes.flatMap((id) => targets.get(id) ?? []),
    (target) => spelling(tellApart(target)),
  );

  const named = (text: string): Target[] => {
    const key = spelling(text);
    const [, name = '', id] = /^(.*)\(#(\d+)\)$/.exec(key) ?? [];
    const numbered = byName.get(name)?.filter((target) => target.id === Number(id));
    return byName.get(key) ?? byDetails.get(key) ?? numbered ?? [];
  };
  const alike = memoised((text) =>
    all.filter(({ name }) => name.includes(text) || text.includes(name)),
  );
  return { resource, targets, named, alike, tellApart };
}

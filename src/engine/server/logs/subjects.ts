// The rows that entries of the audit trail speak of, whether they still exist or not.
import { and, eq, inArray } from 'drizzle-orm';
import { isPersonal } from '../../core/fields';
import { mask } from '../../core/personal';
import type { Resource, Values } from '../../core/resource';
import { audit } from '../database/systemTables';
import { hasId, resources, tableOf } from '../database/tables';
import type { Context } from '../gateway';

export type Mention = readonly [resource: string, id: number];

export interface Subject {
  readonly name: string | null;
  /** As it is, or as it was when it was deleted. */
  readonly values: Values;
  readonly deleted: boolean;
}

export type Subjects = (...mention: Mention) => Subject | undefined;

function nameIn(resource: Resource, values: Values, { principal }: Context): string | null {
  const { title, businessTitle = title, fields } = resource;
  const name = (principal.edition === 'business' && values[businessTitle]) || values[title];
  if (typeof name !== 'string') {
    return null;
  }
  return fields[title] && isPersonal(fields[title]) ? mask(name) : name;
}

/** What a deleted row held is in the entry of its deletion. */
async function deletedRows({ db }: Context, resource: Resource, ids: number[]): Promise<Values[]> {
  const deletions = await db
    .select()
    .from(audit)
    .where(
      and(eq(audit.resource, resource.name), inArray(audit.rowId, ids), eq(audit.action, 'delete')),
    );
  return deletions.map(({ rowId, changes }) => ({
    ...Object.fromEntries(
      Object.entries(changes).map(([name, change]) => [name, change !== 'changed' && change.from]),
    ),
    id: rowId,
  }));
}

/** Reads past the scope: whoever may see an entry may see the names in it. */
export async function subjectsOf(
  context: Context,
  mentions: readonly Mention[],
): Promise<Subjects> {
  const found = new Map<string, Subject>();
  for (const resource of resources.records) {
    const ids = new Set(mentions.flatMap(([name, id]) => (name === resource.name ? id : [])));
    const add = (rows: Values[], deleted: boolean): void =>
      rows.forEach((values) => {
        const name = nameIn(resource, values, context);
        found.set(`${resource.name} ${Number(values.id)}`, { name, values, deleted });
        ids.delete(Number(values.id));
      });
    if (ids.size > 0) {
      const present = hasId(resource, [...ids]);
      add(await context.db.select().from(tableOf(resource)).where(present), false);
    }
    if (ids.size > 0) {
      add(await deletedRows(context, resource, [...ids]), true);
    }
  }
  return (resource, id) => found.get(`${resource} ${id}`);
}

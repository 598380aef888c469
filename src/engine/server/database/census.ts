// The census of a large list: for each combination of its filters' values, how many rows have it and
// between which ids they lie. Rows are counted under their unit, the row that their scope goes
// through. The columns are named as the resource's, so one condition works on either table.
import { getTableName, sql, type SQL } from 'drizzle-orm';
import { index, integer, pgTable, type ExtraConfigColumn, type PgTable } from 'drizzle-orm/pg-core';
import { remembered } from '@/config';
import type { ReferenceField } from '../../core/fields';
import { censusFields, censusUnit } from '../../core/large';
import type { Resource } from '../../core/resource';
import { columnFor } from './columns';
import type { Database } from './connection';
import { runFor } from './statements';
import { columnOf, hasId, resources, tableOf } from './tables';

/** Only for a resource whose list is `large`. */
export const censusTable = remembered((resource: Resource): PgTable => {
  const kinds = censusFields(resource).map((name) => {
    const field = { ...resource.fields[name], copied: true } as ReferenceField;
    return [name, columnFor(name, field, () => columnOf(resource, 'id'))] as const;
  });
  return pgTable(
    `${getTableName(tableOf(resource))}_census`,
    {
      grain: integer('grain').notNull(),
      ...Object.fromEntries(kinds),
      counted: integer('counted').notNull(),
      lowId: integer('low_id').notNull(),
      highId: integer('high_id').notNull(),
    },
    (columns: Record<string, ExtraConfigColumn>) => [
      index().on(
        columns.grain as ExtraConfigColumn,
        columns[censusUnit(resource)] as ExtraConfigColumn,
      ),
    ],
  );
});

export function largeResources(): Resource[] {
  return resources.records.filter(({ list }) => list.large);
}

/** Whether a large list's rows are counted under this resource's, and so may go with one by the thousand. */
export function isCensusUnit({ name }: Resource): boolean {
  return largeResources().some(
    (large) => (large.fields[censusUnit(large)] as ReferenceField).target === name,
  );
}

/**
 * The sets of fields that rows are counted by, coarsest first. Fields that a row copies from its
 * unit add no rows to the census, so every set has them. Each other field gets a set, and one has all.
 */
const censusGrains = remembered((resource: Resource): string[][] => {
  const unit = censusUnit(resource);
  const { fields } = resources.named((resource.fields[unit] as ReferenceField).target);
  const all = censusFields(resource);
  const alike = all.filter((name) => name === unit || fields[name]);
  const others = all.filter((name) => !alike.includes(name));
  return [
    alike,
    ...others.map((name) => [...alike, name]),
    ...(others.length > 1 ? [[...all]] : []),
  ];
});

/** As SQL's `grouping` numbers it: a bit for each field that the set leaves out. */
function grainNumber(resource: Resource, grain: readonly string[]): number {
  return censusFields(resource).reduce((bits, name) => bits * 2 + Number(!grain.includes(name)), 0);
}

/** The smallest part of the census that tells rows apart by these fields, to select from. */
export function censusBy(resource: Resource, names: readonly string[]): SQL | undefined {
  const grain = censusGrains(resource).find((set) => names.every((one) => set.includes(one)));
  return (
    grain &&
    sql`(select * from ${censusTable(resource)} where grain = ${grainNumber(resource, grain)}) as ${tableOf(resource)}`
  );
}

interface Counting {
  readonly columns: SQL;
  readonly ofEveryGrain: SQL;
  /** The rows that the census should have for those that meet the condition. */
  readonly rowsFor: (where: SQL) => SQL;
}

const countingSql = remembered((resource: Resource): Counting => {
  const listed = (names: readonly string[]): string =>
    names.map((name) => `"${columnOf(resource, name).name}"`).join(', ');
  const kinds = listed(censusFields(resource));
  const sets = censusGrains(resource).map((grain) => `(${listed(grain)})`);
  const grains = censusGrains(resource).map((grain) => grainNumber(resource, grain));
  const start = sql.raw(`
      select grouping(${kinds}) as grain, ${kinds},
        sum(counted)::integer as counted, min(low_id) as low_id, max(high_id) as high_id
      from (
        select ${kinds}, count(*)::integer as counted, min(id) as low_id, max(id) as high_id
        from`);
  const end = sql.raw(`group by ${kinds}) as finest group by grouping sets (${sets.join(', ')})`);
  return {
    columns: sql.raw(`grain, ${kinds}, counted, low_id, high_id`),
    ofEveryGrain: sql.raw(`grain in (${grains.join()})`),
    rowsFor: (where) => sql`${start} ${tableOf(resource)} where ${where} ${end}`,
  };
});

/** Writes under one unit take turns, so that each counts what the one before has committed. */
async function lockUnits(
  db: Database,
  resource: Resource,
  ids: readonly number[],
): Promise<number[]> {
  if (ids.length === 0) {
    return [];
  }
  const rows = await runFor<{ unit: number }>(
    db,
    ids,
    sql`
    select unit, pg_advisory_xact_lock(hashtext(${resource.name}), unit)
    from (
      select distinct ${columnOf(resource, censusUnit(resource))} as unit
      from ${tableOf(resource)} where ${hasId(resource, ids)} order by 1
    ) as units`,
  );
  return rows.map(({ unit }) => unit);
}

/** Counts locked units afresh, and gives those of the rows `ids` that lie in none of them. */
async function countUnits(
  db: Database,
  resource: Resource,
  units: readonly number[],
  ids: readonly number[],
): Promise<number[]> {
  if (units.length === 0) {
    return [];
  }
  const [census, table] = [censusTable(resource), tableOf(resource)];
  const inUnits = hasId(resource, units, censusUnit(resource));
  const { columns, ofEveryGrain, rowsFor } = countingSql(resource);
  const theirs = sql`${ofEveryGrain} and ${inUnits}`;
  // Only the census rows that differ are replaced, which leaves little to vacuum.
  const elsewhere = await runFor<{ id: number }>(
    db,
    ids,
    sql`
    with fresh as (${rowsFor(inUnits)}),
    gone as (
      delete from ${census} as ${table}
      where ${theirs} and row(${columns})::text not in (select fresh::text from fresh)
    ),
    come as (
      insert into ${census} (${columns})
      select * from fresh except select ${columns} from ${census} as ${table} where ${theirs}
    )
    select id from ${table} where ${hasId(resource, ids)} and not ${inUnits}`,
  );
  return elsewhere.map(({ id }) => id);
}

/**
 * Runs a write of the locked rows `ids`, which gives the ids of any that it adds. A save locks its
 * row and then its unit. So a transaction that writes several times must lock all of its rows before
 * the first write, or it could wait for a save that waits for it.
 */
export async function keepingCensus(
  db: Database,
  resource: Resource,
  ids: readonly number[],
  write: () => Promise<number[]>,
  changed?: readonly string[],
): Promise<number[]> {
  if (!resource.list.large || changed?.every((name) => !censusFields(resource).includes(name))) {
    return write();
  }
  const units = await lockUnits(db, resource, ids);
  const added = await write();
  // No user can change a row's unit, but a feature can, so rows that have moved are counted anew.
  const moved = await countUnits(db, resource, units, ids);
  const arrived = [...moved, ...added];
  await countUnits(db, resource, await lockUnits(db, resource, arrived), arrived);
  return added;
}

/** Takes every census afresh. Saves wait until the transaction ends. */
export async function retakeCensuses(transaction: Database): Promise<void> {
  for (const resource of largeResources()) {
    const census = censusTable(resource);
    const { columns, rowsFor } = countingSql(resource);
    const rows = rowsFor(sql`true`);
    await transaction.execute(sql`lock table ${tableOf(resource)} in exclusive mode`);
    await transaction.execute(sql`truncate ${census}`);
    await transaction.execute(sql`insert into ${census} (${columns}) ${rows} order by 1, 2`);
    await transaction.execute(sql`analyze ${census}, ${tableOf(resource)}`);
  }
}

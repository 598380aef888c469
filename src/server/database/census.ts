// The census of a large list: how many rows there are of each kind, and between which ids they lie.
// Its columns are named as the resource's, so one condition can be put to either table.
import { getTableName, sql, type SQL } from 'drizzle-orm';
import { index, integer, pgTable, type ExtraConfigColumn, type PgTable } from 'drizzle-orm/pg-core';
import { remembered } from '../../config/remembered';
import type { Field, ReferenceField } from '../../manifest/fields';
import { censusFields, unitOf } from '../../manifest/large';
import type { Resource } from '../../manifest/resource';
import { runFor } from './plans';
import { columnFor } from './columns';
import type { Database } from './connection';
import { columnOf, hasId, resources, tableOf } from './tables';

function buildCensus(resource: Resource): PgTable {
  const kinds = censusFields(resource).map((name) => {
    const field = { ...resource.fields[name], copied: true } as Field;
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
        columns[unitOf(resource)] as ExtraConfigColumn,
      ),
    ],
  );
}

/** By resource name. */
export const censusTables: ReadonlyMap<string, PgTable> = new Map(
  resources.records.filter(({ list }) => list.large).map((one) => [one.name, buildCensus(one)]),
);

/**
 * The sets of fields that rows are counted by, coarsest first. Those that a row repeats from its
 * unit add nothing to a set's size, so every set has them. The others come singly, and all at once.
 */
const grainsOf = remembered((resource: Resource): string[][] => {
  const unit = unitOf(resource);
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
function numberOf(resource: Resource, grain: readonly string[]): number {
  return censusFields(resource).reduce((bits, name) => bits * 2 + Number(!grain.includes(name)), 0);
}

/** The smallest part of the census that tells rows apart by these fields, to select from. */
export function censusBy(resource: Resource, names: readonly string[]): SQL | undefined {
  const census = censusTables.get(resource.name);
  const grain = census && grainsOf(resource).find((set) => names.every((one) => set.includes(one)));
  return (
    grain &&
    sql`(select * from ${census} where grain = ${numberOf(resource, grain)}) as ${tableOf(resource)}`
  );
}

/** The census's columns, and the rows that it should have for those that meet the condition. */
function counting(resource: Resource, where: SQL): { columns: SQL; rows: SQL } {
  const listed = (names: readonly string[]): string =>
    names.map((name) => `"${columnOf(resource, name).name}"`).join(', ');
  const kinds = sql.raw(listed(censusFields(resource)));
  const sets = grainsOf(resource).map((grain) => `(${listed(grain)})`);
  return {
    columns: sql`grain, ${kinds}, counted, low_id, high_id`,
    rows: sql`
      select grouping(${kinds}) as grain, ${kinds},
        sum(counted)::integer as counted, min(low_id) as low_id, max(high_id) as high_id
      from (
        select ${kinds}, count(*)::integer as counted, min(id) as low_id, max(id) as high_id
        from ${tableOf(resource)} where ${where} group by ${kinds}
      ) as finest
      group by grouping sets (${sql.raw(sets.join(', '))})`,
  };
}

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
      select distinct ${columnOf(resource, unitOf(resource))} as unit
      from ${tableOf(resource)} where ${hasId(resource, ids)} order by 1
    ) as units`,
  );
  return rows.map(({ unit }) => unit);
}

/** Runs a write of the locked rows `ids`, which gives the ids of any that it adds. */
export async function keepingCensus(
  db: Database,
  resource: Resource,
  ids: readonly number[],
  write: () => Promise<number[]>,
): Promise<number[]> {
  const census = censusTables.get(resource.name);
  if (!census) {
    return write();
  }
  const touched = await lockUnits(db, resource, ids);
  const added = await write();
  // No user can change a row's unit, but the system can: a roster moves a child between models.
  const units = [...new Set([...touched, ...(await lockUnits(db, resource, [...ids, ...added]))])];
  const inUnits = hasId(resource, units, unitOf(resource));
  const { columns, rows } = counting(resource, inUnits);
  const grains = grainsOf(resource).map((grain) => numberOf(resource, grain));
  const theirs = sql`grain in (${sql.raw(grains.join())}) and ${inUnits}`;
  // Only the rows that differ are replaced, which leaves little to vacuum.
  await runFor(
    db,
    units,
    sql`
    with fresh as (${rows}),
    gone as (
      delete from ${census} as ${tableOf(resource)}
      where ${theirs} and row(${columns})::text not in (select fresh::text from fresh)
    )
    insert into ${census} (${columns})
    select * from fresh
    except select ${columns} from ${census} as ${tableOf(resource)} where ${theirs}`,
  );
  return added;
}

/** Takes every census afresh. Saves wait until the transaction ends. */
export async function retakeCensuses(transaction: Database): Promise<void> {
  for (const [name, census] of censusTables) {
    const resource = resources.named(name);
    const { columns, rows } = counting(resource, sql`true`);
    await transaction.execute(sql`lock table ${tableOf(resource)} in exclusive mode`);
    await transaction.execute(sql`truncate ${census}`);
    await transaction.execute(sql`insert into ${census} (${columns}) ${rows} order by 1, 2`);
    await transaction.execute(sql`analyze ${census}, ${tableOf(resource)}`);
  }
}

// Works out counts, sums, formulas and states as rows are read, and the totals under a list.
import { and, sql, type SQL } from 'drizzle-orm';
import { findChoice } from '@/config';
import { childrenOf, tiesTo } from '../../core/checkDerived';
import {
  decimalsOf,
  isDerived,
  type DerivedField,
  type OverChildren,
  type Rules,
} from '../../core/derived';
import { asFraction, parseFormula, type Arithmetic } from '../../core/formula';
import { can } from '../../core/permissions';
import { fieldNames, type Resource, type Values } from '../../core/resource';
import type { Totals } from '../../core/wire';
import { columnOf, literalNumber, resources, snakeCase, tableOf, valueIn } from '../database';
import { censusBy } from '../database/census';
import { conditionSql, testSql } from './conditions';
import type { Context, Principal } from './context';
import { storedSource } from './ownView';
import { readableScope } from './scope';

/** The row that is being worked out. The alias keeps it apart from children in the same table. */
const OWN = sql`own`;
const ONE = sql`1`;

/** Over the children that the principal may read. Empty for one who may read none. */
function overChildren(parent: Resource, over: OverChildren, principal: Principal): SQL {
  const child = childrenOf(parent, over, resources.all);
  if (!child || (principal.viewer && !can(principal.viewer, 'read', child))) {
    return sql`null::numeric`;
  }
  const { summed, where = {} } = over;
  const [by = ''] = tiesTo(parent, child, over);
  const tie =
    child.fields[by]?.kind === 'references'
      ? sql`${OWN}.id = any(${columnOf(child, by)})`
      : sql`${OWN}.id = ${columnOf(child, by)}`;
  const used = [summed ?? [], Object.keys(where)].flat();
  const census = child.list.large && !summed ? censusBy(child, [by, ...used]) : undefined;
  const each = summed ? valueIn(tableOf(child), summed, child.fields[summed]) : ONE;
  // Whoever reads a row reads its child tables.
  const scope = child.partOf ? undefined : readableScope(child, principal);
  return sql`(
    select coalesce(sum(${census ? sql`counted` : each}), 0)
    from ${census ?? sourceOf(child, principal, used)}
    where ${and(tie, scope, conditionSql(child, where))})`;
}

function inSql(resource: Resource, principal: Principal): Arithmetic<SQL> {
  return {
    field(name) {
      const field = resource.fields[name];
      const value = isDerived(field)
        ? derivedSql(resource, field, principal)
        : sql`${OWN}.${sql.identifier(snakeCase(name))}::numeric`;
      return [value, ONE];
    },
    constant: (digits) => [sql.raw(`${digits}::numeric`), ONE],
    apply: (one, operator, other) => sql`(${one} ${sql.raw(operator)} ${other})`,
    emptyIfZero: (value) => sql`nullif(${value}, 0)`,
  };
}

/** A field of the row or, as `reference.field`, of its parent. Without that parent it is empty. */
function testedValue({ fields }: Resource, key: string): SQL {
  const [name = '', theirs] = key.split('.');
  const [own, field] = [sql`${OWN}.${sql.identifier(snakeCase(name))}`, fields[name]];
  return theirs && field?.kind === 'reference'
    ? sql`(select parent.${sql.identifier(snakeCase(theirs))}
        from ${tableOf(resources.named(field.target))} as parent where parent.id = ${own})`
    : own;
}

function stateSql(resource: Resource, { rules }: Rules): SQL {
  const cases = rules.map(([value, when = {}]) => {
    const tests = Object.entries(when).map(([key, test]) =>
      testSql(testedValue(resource, key), test),
    );
    const given = typeof value === 'number' ? literalNumber(value) : sql`${value}::text`;
    return sql`when ${and(...tests) ?? sql`true`} then ${given}`;
  });
  return sql`case ${sql.join(cases, sql` `)} end`;
}

/** An amount is of the type `numeric`, which is exact and does not overflow. */
function derivedSql(resource: Resource, field: DerivedField, principal: Principal): SQL {
  const { derived } = field;
  if ('rules' in derived) {
    return stateSql(resource, derived);
  }
  const decimals = decimalsOf(field);
  if (!('formula' in derived)) {
    return sql`round(${overChildren(resource, derived, principal)}::numeric, ${literalNumber(decimals)})`;
  }
  const [above, below] = asFraction(parseFormula(derived.formula), inSql(resource, principal));
  // `/` would round by itself. `div` cuts the quotient off after the digit that decides the rounding.
  const [up, down] = [sql.raw(`1e${decimals + 1}`), sql.raw(`1e-${decimals + 1}`)];
  return sql`round(div(${above} * ${up}, ${below}) * ${down}, ${literalNumber(decimals)})`;
}

/**
 * What to select a resource's rows from. It has the table's name and columns, and a column for each
 * derived field among `names`. The database works one out only where a statement uses it.
 */
export function sourceOf(
  resource: Resource,
  principal: Principal,
  names: readonly string[] = fieldNames(resource.fields, isDerived),
): SQL {
  const stored = storedSource(resource, principal);
  const columns = [...new Set(names)].flatMap((name) => {
    const field = resource.fields[name];
    return isDerived(field)
      ? sql`${derivedSql(resource, field, principal)} as ${sql.identifier(snakeCase(name))}`
      : [];
  });
  return columns.length === 0
    ? stored
    : sql`(select ${OWN}.*, ${sql.join(columns, sql`, `)} from (select * from ${stored}) as ${OWN}) as ${tableOf(resource)}`;
}

/** The database writes a `numeric` as text. Money stays so, as does a state that is a word. */
export function amountFrom(resource: Resource, name: string, written: unknown): Totals[string] {
  if (typeof written !== 'string') {
    return null;
  }
  const field = resource.fields[name];
  const isWord = field?.kind === 'choice' && findChoice(field.choices, written);
  return isWord || field?.kind === 'money' ? written : Number(written);
}

/** The list's totals over all the rows that meet the condition. */
export async function readTotals(
  { db, principal }: Context,
  resource: Resource,
  where: SQL | undefined,
): Promise<Totals> {
  const { fields, list } = resource;
  const { totals = [], totalsWithin } = list;
  const sums = totals.map(
    (name) =>
      sql`sum(${valueIn(tableOf(resource), name, fields[name])})::text as ${sql.identifier(name)}`,
  );
  const unit = totalsWithin && columnOf(resource, totalsWithin);
  const { rows } = await db.execute<Values>(sql`
    select ${sql.join(sums, sql`, `)} from ${sourceOf(resource, principal)}
    where ${where ?? sql`true`} ${unit && sql`having count(distinct array[${unit}]) = 1`}`);
  return Object.fromEntries(
    totals.map((name) => [name, amountFrom(resource, name, rows[0]?.[name])]),
  );
}

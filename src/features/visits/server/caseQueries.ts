// Conditions on cases, their order, and a random draw of them.
import { randomInt } from 'node:crypto';
import { and, eq, isNull, ne, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { pinyinOrder, PLAIN_TEXT, plainText } from '@/config';
import { Status } from '@/dental/case';
import { columnOf, isText } from '@/engine/server/database';
import { caseResource } from '@/resources/case';
import type { Case, Model } from '../calls';

export function caseColumn(name: keyof typeof caseResource.fields | 'id' | 'version'): PgColumn {
  return columnOf(caseResource, name);
}

export function inModel(modelId: number): SQL {
  return eq(caseColumn('modelId'), modelId);
}

export const isExamined: SQL = ne(caseColumn('status'), Status.notExamined);

/** Unlike `sealedTeeth`, it includes a tooth that an earlier case had sealed too. */
export const hasSealedTooth: SQL = sql`${caseColumn('teeth')} @? '$.*.sealed ? (@ == true)'`;

export const notErased: SQL = isNull(caseColumn('erasedAt'));

/** With any name that is not plain, for the caller to compare. No index serves it, so name the models too. */
export function withName(names: readonly string[]): SQL {
  const name = caseColumn('name');
  const plain = sql.param(names.map(plainText));
  return sql`(${name} in (select unnest(${plain}::text[])) or ${name} !~ ${PLAIN_TEXT.source})`;
}

/**
 * The cases of one edition, model type, year and round. A child may appear only once among them.
 */
export function inSameRound(
  model: Pick<Model, 'edition' | 'modelTypeId' | 'year' | 'yearType'>,
): SQL | undefined {
  const keys = ['edition', 'modelTypeId', 'year', 'yearType'] as const;
  return and(...keys.map((key) => eq(caseColumn(key), model[key])));
}

/** Only the charts of cases with several sittings are read, so a search needs no index. */
export function withEarlierBatch(batch: string): SQL {
  return sql`(${caseColumn('sittingOperatorIds')} <> '{}' and exists (
    select from jsonb_each(${caseColumn('teeth')})
    where ${isText(sql`value ->> 'batch'`, batch)} or ${isText(sql`value -> 'later' ->> 'batch'`, batch)}))`;
}

type InClass = Pick<Case, 'id' | 'grade' | 'className'>;

export function inClassOrder(one: InClass, other: InClass): number {
  return (
    (one.grade ?? 0) - (other.grade ?? 0) ||
    pinyinOrder.compare(one.className ?? '', other.className ?? '') ||
    one.id - other.id
  );
}

/** `size` of the cases, each as likely as any other, oldest first. */
export function drawAtRandom<One extends Pick<Case, 'id'>>(
  cases: readonly One[],
  size: number,
): One[] {
  const pool = [...cases];
  return Array.from({ length: size }, () => pool.splice(randomInt(pool.length), 1))
    .flat()
    .sort((one, other) => one.id - other.id);
}

// Conditions on cases, and their order, that several calls share.
import { and, eq, isNull, ne, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { Status } from '../../../dental/case';
import { columnOf } from '../../../engine/server/database/tables';
import { caseResource } from '../../../resources/case';
import type { Case, Model } from '../calls';

export function caseColumn(name: keyof typeof caseResource.fields | 'id' | 'version'): PgColumn {
  return columnOf(caseResource, name);
}

export function inModel(modelId: number): SQL {
  return eq(caseColumn('modelId'), modelId);
}

export const isExamined: SQL = ne(caseColumn('status'), Status.notExamined);

export const notErased: SQL = isNull(caseColumn('erasedAt'));

export function withIdCard(idCards: readonly (string | null)[]): SQL {
  return sql`${caseColumn('idCard')} in (select unnest(${sql.param(idCards.filter(Boolean))}::text[]))`;
}

export function withName(names: readonly string[]): SQL {
  return sql`${caseColumn('name')} in (select unnest(${sql.param(names)}::text[]))`;
}

/** The cases among which a child may appear once: those of one edition, type, year and round. */
export function inSameRound(
  round: Pick<Model, 'edition' | 'modelTypeId' | 'year' | 'yearType'>,
): SQL | undefined {
  const keys = ['edition', 'modelTypeId', 'year', 'yearType'] as const;
  return and(...keys.map((key) => eq(caseColumn(key), round[key])));
}

/** Class 2 comes before class 10. */
const classOrder = new Intl.Collator('zh-CN', { numeric: true });

type Seated = Pick<Case, 'id' | 'grade' | 'className'>;

export function inClassOrder(one: Seated, other: Seated): number {
  return (
    (one.grade ?? 0) - (other.grade ?? 0) ||
    classOrder.compare(one.className ?? '', other.className ?? '') ||
    one.id - other.id
  );
}

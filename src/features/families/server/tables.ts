import { integer, pgTable, text, type AnyPgColumn } from 'drizzle-orm/pg-core';
import { columnOf } from '@/engine/server/database';
import { caseResource } from '@/resources/case';

/** What opens a case's report with no login. Apart from the case, so no list or audit row shows it. */
export const reportLink = pgTable('report_link', {
  caseId: integer('case_id')
    .primaryKey()
    .references((): AnyPgColumn => columnOf(caseResource, 'id'), { onDelete: 'cascade' }),
  token: text('token').notNull().unique(),
});

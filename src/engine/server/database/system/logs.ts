// The logs have no foreign keys: they must outlive the rows and the people they tell of.
import { sql } from 'drizzle-orm';
import { bigint, index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { moment } from '../columns';

/** Of a personal or secret field it says only that it changed. */
export type Changes = Record<string, { readonly from: unknown; readonly to: unknown } | 'changed'>;

export const audit = pgTable(
  'audit',
  {
    id: bigint('id', { mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
    at: moment('at')
      .notNull()
      .default(sql`now()`),
    accountId: integer('account_id'),
    actor: text('actor').notNull(),
    resource: text('resource').notNull(),
    rowId: integer('row_id').notNull(),
    action: text('action').notNull(),
    changes: jsonb('changes').$type<Changes>().notNull(),
    /** The actor's edition and province. Null for the system and for parents. */
    realm: text('realm'),
  },
  // A batch's rows agree in all of these but the first, so they cost an import little.
  ({ resource, rowId, at, actor, action, realm }) => [
    index().on(resource, rowId),
    index().on(at),
    index().on(actor, at),
    index().on(action, at),
    index().on(realm, at),
  ],
);

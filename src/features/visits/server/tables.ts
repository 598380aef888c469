import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  text,
  timestamp,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import { columnOf } from '@/engine/server/database';
import { model } from '@/resources/model';

/** A case that an import took from another model, and the values it had there. */
export interface Move {
  readonly caseId: number;
  readonly before: Readonly<Record<string, unknown>>;
}

/** What undoing an import needs. The cases it added carry its id. */
export const rosterImport = pgTable(
  'roster_import',
  {
    id: integer('id').primaryKey().generatedAlwaysAsIdentity(),
    modelId: integer('model_id')
      .notNull()
      .references((): AnyPgColumn => columnOf(model, 'id'), { onDelete: 'cascade' }),
    fileName: text('file_name').notNull(),
    added: integer('added').notNull().default(0),
    moves: jsonb('moves').$type<Move[]>().notNull().default([]),
    undone: boolean('undone').notNull().default(false),
    createdAt: timestamp('created_at', { withTimezone: true }).notNull().defaultNow(),
    createdBy: text('created_by').notNull(),
  },
  (columns) => [index().on(columns.modelId)],
);

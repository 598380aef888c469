import { bigint, boolean, integer, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import type { BackupOutcome } from '../../../core/wire/upkeep';

/** Each backup that was begun, by the schedule or from the command line. */
export const backup = pgTable('backup', {
  id: integer('id').primaryKey().generatedAlwaysAsIdentity(),
  file: text('file').notNull(),
  scheduled: boolean('scheduled').notNull(),
  startedAt: timestamp('started_at', { withTimezone: true }).notNull().defaultNow(),
  /** Moved on while it runs, so it tells a long backup from one whose process has died. */
  seenAt: timestamp('seen_at', { withTimezone: true }).notNull().defaultNow(),
  outcome: text('outcome').$type<BackupOutcome>().notNull().default('running'),
  size: bigint('size', { mode: 'number' }),
  lostFiles: integer('lost_files').notNull().default(0),
  error: text('error'),
});

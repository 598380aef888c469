import { pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import type { JobOutcome } from '../../../core/wire/upkeep';

const zoned = { withTimezone: true } as const;

/** Each recurring job: when it is next due, who is running it, and how its last run went. */
export const job = pgTable('job', {
  name: text('name').primaryKey(),
  schedule: text('schedule').notNull(),
  nextAt: timestamp('next_at', zoned).notNull(),
  /** Names the run in hand. It holds the job until `leaseUntil`, which it keeps moving on. */
  lease: text('lease'),
  leaseUntil: timestamp('lease_until', zoned),
  startedAt: timestamp('started_at', zoned),
  finishedAt: timestamp('finished_at', zoned),
  outcome: text('outcome').$type<JobOutcome>(),
  error: text('error'),
});

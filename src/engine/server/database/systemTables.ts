// The engine's tables, which no manifest declares.
import { eq, sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Role } from '@/config';
import type { BackupOutcome, JobOutcome, Progress } from '../../core/wire';
import { moment } from './columns';
import type { Database } from './connection';

const zoned = { withTimezone: true } as const;

/** Facts about the site that every server must agree on, such as the envelope's key. */
export const setting = pgTable('setting', {
  name: text('name').primaryKey(),
  value: text('value').notNull(),
});

/** Recent guesses at a secret, such as the passwords tried for one phone. */
export const attempt = pgTable(
  'attempt',
  {
    kind: text('kind').notNull(),
    subject: text('subject').notNull(),
    count: integer('count').notNull(),
    forgetAt: timestamp('forget_at', zoned).notNull(),
  },
  (columns) => [primaryKey({ columns: [columns.kind, columns.subject] })],
);

/** The answers to writes that carried a `requestId`. */
export const answeredRequest = pgTable(
  'answered_request',
  {
    key: text('key').primaryKey(),
    fingerprint: text('fingerprint').notNull(),
    sealedAnswer: text('sealed_answer').notNull(),
    createdAt: timestamp('created_at', zoned).notNull().defaultNow(),
  },
  (columns) => [index().on(columns.createdAt)],
);

/** A file that a user sent. Its content is in storage under `hash`, which several may share. */
export const upload = pgTable(
  'upload',
  {
    key: text('key').primaryKey(),
    /** No foreign key: a file stays on its row when its sender's account goes. */
    accountId: integer('account_id').notNull(),
    name: text('name').notNull(),
    mime: text('mime').notNull(),
    size: integer('size').notNull(),
    hash: text('hash').notNull(),
    createdAt: timestamp('created_at', zoned).notNull().defaultNow(),
  },
  (columns) => [index().on(columns.accountId), index().on(columns.hash)],
);

/** Which rows hold which uploads. */
export const attachment = pgTable(
  'attachment',
  {
    key: text('key')
      .notNull()
      .references(() => upload.key),
    resource: text('resource').notNull(),
    rowId: integer('row_id').notNull(),
    public: boolean('public').notNull(),
  },
  (columns) => [index().on(columns.key), index().on(columns.resource, columns.rowId)],
);

/** Of a personal or secret field it says only that it changed. */
export type Changes = Record<string, { readonly from: unknown; readonly to: unknown } | 'changed'>;

/** The audit trail. It has no foreign keys, since it must outlive the rows and accounts that it names. */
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
    /** The actor's edition and province. Null for the system and for callers with no login. */
    realm: text('realm'),
    /** The actor's `Who` at the time. Entries from before 0.2.0 have none. */
    role: integer('role').$type<Role>(),
    hospital: text('hospital'),
    phone: text('phone'),
  },
  // A batch's rows have the same values in all of these but the first, so imports stay fast.
  ({ resource, rowId, at, actor, action, realm }) => [
    index().on(resource, rowId),
    index().on(at),
    index().on(actor, at),
    index().on(action, at),
    index().on(realm, at),
  ],
);

/** Each recurring job: when it is next due, who is running it, and how its last run went. */
export const job = pgTable('job', {
  name: text('name').primaryKey(),
  schedule: text('schedule').notNull(),
  nextAt: timestamp('next_at', zoned).notNull(),
  /** The id of the current run. It holds the job until `leaseUntil`, which it keeps extending. */
  lease: text('lease'),
  leaseUntil: timestamp('lease_until', zoned),
  startedAt: timestamp('started_at', zoned),
  finishedAt: timestamp('finished_at', zoned),
  progress: jsonb('progress').$type<Progress>(),
  outcome: text('outcome').$type<JobOutcome>(),
  error: text('error'),
});

/** Each backup that was begun, by the schedule or from the command line. */
export const backup = pgTable('backup', {
  id: integer('id').primaryKey().generatedAlwaysAsIdentity(),
  file: text('file').notNull(),
  scheduled: boolean('scheduled').notNull(),
  startedAt: timestamp('started_at', { withTimezone: true }).notNull().defaultNow(),
  /** Updated while it runs, to tell a long backup from one whose process has died. */
  seenAt: timestamp('seen_at', { withTimezone: true }).notNull().defaultNow(),
  outcome: text('outcome').$type<BackupOutcome>().notNull().default('running'),
  size: bigint('size', { mode: 'number' }),
  lostFiles: integer('lost_files').notNull().default(0),
  error: text('error'),
});

/** What a restore must not undo. `ledger/index.ts` describes the columns. */
export const decision = pgTable(
  'decision',
  {
    id: uuid('id').primaryKey().defaultRandom(),
    at: bigint('at', { mode: 'number' }).notNull(),
    kind: text('kind').notNull(),
    subject: text('subject').notNull(),
    details: jsonb('details'),
  },
  (columns) => [index().on(columns.at)],
);

/** A setting's value. If it has none yet, `make` gives it one. The caller holds the set-up lock. */
export async function settingOr(
  db: Database,
  name: string,
  make: () => Promise<string>,
): Promise<string> {
  const [stored] = await db.select().from(setting).where(eq(setting.name, name));
  if (stored) {
    return stored.value;
  }
  const value = await make();
  await db.insert(setting).values({ name, value });
  return value;
}

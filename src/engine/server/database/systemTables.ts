// The tables that no manifest declares, because no generated screen edits them.
import { boolean, index, integer, pgTable, primaryKey, text, timestamp } from 'drizzle-orm/pg-core';
export { audit } from './system/logs';

export * from './system/backup';
export * from './system/job';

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

// The tables that no manifest declares, because no generated screen edits them.
import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import type { PasswordDue } from '../../../config/constants';
import { admin } from '../../../resources/admin';
import { caseResource } from '../../../resources/case';
import { model } from '../../../resources/model';
import { columnOf } from './tables';

export { audit, login } from './system/logs';

export * from './system/backup';
export * from './system/job';
export { tally } from '../../../features/statistics/server/tables';
export * from '../../../features/supervision/server/tables';

const accountId = (): AnyPgColumn => columnOf(admin, 'id');
const zoned = { withTimezone: true } as const;

/** Facts about the site that every server must agree on, such as the envelope's key. */
export const setting = pgTable('setting', {
  name: text('name').primaryKey(),
  value: text('value').notNull(),
});

/** Apart from the account, so that no list, filter or audit row can ever reach a hash. */
export const credential = pgTable('credential', {
  accountId: integer('account_id').primaryKey().references(accountId, { onDelete: 'cascade' }),
  hash: text('hash').notNull(),
  oneTime: boolean('one_time').notNull(),
  changedAt: timestamp('changed_at', zoned).notNull().defaultNow(),
});

export const session = pgTable(
  'session',
  {
    tokenHash: text('token_hash').primaryKey(),
    accountId: integer('account_id').notNull().references(accountId, { onDelete: 'cascade' }),
    deployment: text('deployment').notNull(),
    /** The account's rights when the browser last fetched them. A difference gives 498. */
    knownRights: text('known_rights').notNull(),
    expiresAt: timestamp('expires_at', zoned).notNull(),
    /** These two are set under the strict policy only. */
    passwordDue: text('password_due').$type<PasswordDue>(),
    usedAt: timestamp('used_at', zoned),
  },
  (columns) => [index().on(columns.accountId)],
);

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
    createdAt: timestamp('created_at', zoned).notNull().defaultNow(),
    createdBy: text('created_by').notNull(),
  },
  (columns) => [index().on(columns.modelId)],
);

/** What opens a case's report with no login. Apart from the case, so no list or audit row shows it. */
export const reportLink = pgTable('report_link', {
  caseId: integer('case_id')
    .primaryKey()
    .references((): AnyPgColumn => columnOf(caseResource, 'id'), { onDelete: 'cascade' }),
  token: text('token').notNull().unique(),
});

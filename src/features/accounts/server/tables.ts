import {
  boolean,
  index,
  integer,
  pgTable,
  text,
  timestamp,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import type { PasswordDue } from '../../../config/constants';
import { columnOf } from '../../../engine/server/database/tables';
import { admin } from '../../../resources/admin';

const accountId = (): AnyPgColumn => columnOf(admin, 'id');
const zoned = { withTimezone: true } as const;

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

import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  timestamp,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import type { PasswordDue, Role } from '@/config';
import { columnOf, moment } from '@/engine/server/database';
import { admin } from '@/resources/admin';
import type { LoginOutcome } from '@/resources/loginLog';

const accountId = (): AnyPgColumn => columnOf(admin, 'id');
const zoned = { withTimezone: true } as const;

/** Apart from the account, so that no list, filter or audit row can ever reach a hash. */
export const credential = pgTable('credential', {
  accountId: integer('account_id').primaryKey().references(accountId, { onDelete: 'cascade' }),
  hash: text('hash').notNull(),
  oneTime: boolean('one_time').notNull(),
  changedAt: timestamp('changed_at', zoned).notNull().defaultNow(),
});

/** An account's authenticator. Its `secondFactor` says whether signing in asks for a code. */
export const factor = pgTable('factor', {
  accountId: integer('account_id').primaryKey().references(accountId, { onDelete: 'cascade' }),
  secret: text('secret').notNull(),
  /** The 30-second step of the last code taken. No code up to it is taken again. */
  lastStep: integer('last_step').notNull(),
  /** A used code's is emptied. */
  recoveryHashes: text('recovery_hashes').array().notNull(),
});

/** A browser that has signed in to an account. */
export const device = pgTable(
  'device',
  {
    accountId: integer('account_id').notNull().references(accountId, { onDelete: 'cascade' }),
    keyHash: text('key_hash').notNull(),
    signedInAt: timestamp('signed_in_at', zoned).notNull().defaultNow(),
  },
  (columns) => [primaryKey({ columns: [columns.accountId, columns.keyHash] })],
);

export const session = pgTable(
  'session',
  {
    tokenHash: text('token_hash').primaryKey(),
    accountId: integer('account_id').notNull().references(accountId, { onDelete: 'cascade' }),
    deployment: text('deployment').notNull(),
    /** The account's rights when the browser last fetched them. A difference gives 498. */
    knownRights: text('known_rights').notNull(),
    expiresAt: timestamp('expires_at', zoned).notNull(),
    passwordDue: text('password_due').$type<PasswordDue>(),
    /** When its user was last active. Set under the strict policy only. */
    usedAt: timestamp('used_at', zoned),
    /** The time, address and browser of a recent call, for the user's list of their sessions. */
    seenAt: timestamp('seen_at', zoned),
    address: text('address'),
    browser: text('browser'),
    /** The `keyHash` of the browser that signed in. */
    device: text('device'),
    /** A second factor's secret that awaits its first code. */
    pendingSecret: text('pending_secret'),
  },
  (columns) => [index().on(columns.accountId)],
);

/** The login log. It has no foreign keys, since it must outlive the accounts that it names. */
export const login = pgTable(
  'login',
  {
    id: bigint('id', { mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
    at: moment('at')
      .notNull()
      .default(sql`now()`),
    realm: text('realm').notNull(),
    site: text('site').notNull(),
    outcome: text('outcome').$type<LoginOutcome>().notNull(),
    name: text('name'),
    role: integer('role').$type<Role>(),
    hospital: text('hospital'),
    /** Masked before it is stored. */
    phone: text('phone'),
    address: text('address'),
    browser: text('browser'),
    times: integer('times').notNull().default(1),
    /** The site and quarter of an hour whose flood this entry counts. */
    flood: text('flood').unique(),
  },
  ({ at, name, address, outcome }) => [
    index().on(at),
    index().on(name, at),
    index().on(address, at),
    index().on(outcome, at),
  ],
);

import {
  boolean,
  index,
  integer,
  pgTable,
  text,
  timestamp,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import type { Resource } from '@/engine/core/resource';
import { columnOf } from '@/engine/server/database';
import { appoint } from '@/resources/appoint';
import { hospital } from '@/resources/hospital';
import { issuedCoupon } from '@/resources/issuedCoupon';
import { signUp } from '@/resources/signUp';

const CASCADE = { onDelete: 'cascade' } as const;

function idOf(resource: Resource): () => AnyPgColumn {
  return () => columnOf(resource, 'id');
}

/** A private link at one clinic. A proved phone has one; any other gets a new one at each sign-in. */
export const guardian = pgTable(
  'guardian',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    token: text('token').notNull().unique(),
    hospitalId: integer('hospital_id').notNull().references(idOf(hospital), CASCADE),
    phone: text('phone').notNull(),
    proved: boolean('proved').notNull(),
    /** A hash of the mini-program's id and the guardian's openid. */
    wechat: text('wechat'),
    expiresAt: timestamp('expires_at', { withTimezone: true }).notNull(),
  },
  ({ phone, wechat }) => [index('guardian_phone').on(phone), index('guardian_wechat').on(wechat)],
);

export type Guardian = typeof guardian.$inferSelect;

/** One thing that was taken through a link. */
export const holding = pgTable(
  'guardian_holding',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    guardianId: integer('guardian_id')
      .notNull()
      .references(() => guardian.id, CASCADE),
    bookingId: integer('booking_id').unique().references(idOf(appoint), CASCADE),
    issuedId: integer('issued_id').unique().references(idOf(issuedCoupon), CASCADE),
    signUpId: integer('sign_up_id').unique().references(idOf(signUp), CASCADE),
    /** A hash of the address that it was taken from, for the limits. */
    network: text('network').notNull(),
  },
  ({ guardianId }) => [index('guardian_holding_guardian').on(guardianId)],
);

/** The last code that was sent to a phone. Both are hashed. */
export const phoneCode = pgTable('phone_code', {
  phone: text('phone').primaryKey(),
  code: text('code').notNull(),
  tries: integer('tries').notNull(),
  expiresAt: timestamp('expires_at', { withTimezone: true }).notNull(),
});

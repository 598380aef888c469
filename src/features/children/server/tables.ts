import { index, integer, jsonb, pgTable, primaryKey, type AnyPgColumn } from 'drizzle-orm/pg-core';
import type { Values } from '@/engine/core/resource';
import { columnOf } from '@/engine/server/database';
import { child } from '@/resources/child';
import { merge } from '@/resources/merge';

/** A case as its table has it, by column name. */
export type Stored = Values & { readonly id: number };

/** The cases that did not stay, and all that went with them. */
export interface SetAside {
  readonly cases: readonly Stored[];
  /** The bookings that led to them. */
  readonly bookings: readonly { id: number; caseId: number | null }[];
  /** What was said of their referrals. */
  readonly answers?: readonly (Values & { caseId: number })[];
  /** Which case holds which upload. The merge holds them meanwhile. */
  readonly files: readonly { key: string; rowId: number; public: boolean }[];
}

/** What was one child's before the merge. */
export interface Belongings {
  readonly caseIds: readonly number[];
  readonly bookingIds: readonly number[];
  readonly formerIds: readonly number[];
}

export interface Undoing {
  readonly staying: Belongings;
  readonly merged: Belongings;
  readonly setAside: SetAside;
  /** The cases that stayed in a shared round. */
  readonly winnerIds: readonly number[];
  /** The parents' links of the winners and of the dropped cases. */
  readonly links: readonly { caseId: number; token: string }[];
  /** Former identities after this one are of edits made since the merge. */
  readonly lastFormerId: number;
}

/** Apart from the merge, so that no list, export or audit row shows it. It goes once it is used. */
export const mergeUndoing = pgTable('merge_undoing', {
  mergeId: integer('merge_id')
    .primaryKey()
    .references((): AnyPgColumn => columnOf(merge, 'id'), { onDelete: 'cascade' }),
  undoing: jsonb('undoing').$type<Undoing>().notNull(),
});

const childId = (): AnyPgColumn => columnOf(child, 'id');

/** Two children whom an admin has told apart, the lower id first. */
export const distinctPair = pgTable(
  'distinct_pair',
  {
    oneId: integer('one_id').notNull().references(childId, { onDelete: 'cascade' }),
    otherId: integer('other_id').notNull().references(childId, { onDelete: 'cascade' }),
  },
  ({ oneId, otherId }) => [primaryKey({ columns: [oneId, otherId] }), index().on(otherId)],
);

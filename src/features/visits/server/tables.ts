import {
  boolean,
  date,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import { columnOf } from '@/engine/server/database';
import { child } from '@/resources/child';
import { model } from '@/resources/model';

/** A case that an import changed or took from another model, and the values that it had. */
export interface Move {
  readonly caseId: number;
  readonly before: Readonly<Record<string, unknown>>;
  /** Whose the case was. Release 0.1.0 kept neither this nor `written`, and erasure removes both. */
  readonly childId?: number;
  /** By field, a digest of what the import left there. */
  readonly written?: Readonly<Record<string, string>>;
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

/**
 * What a case or a booking said of a child before it was edited or deleted. The log keeps no number
 * or phone, and erasure must know them all.
 */
export const formerIdentity = pgTable(
  'former_identity',
  {
    id: integer('id').primaryKey().generatedAlwaysAsIdentity(),
    childId: integer('child_id')
      .notNull()
      .references((): AnyPgColumn => columnOf(child, 'id')),
    caseId: integer('case_id'),
    bookingId: integer('booking_id'),
    /** That row is deleted, or is now another child's. */
    gone: boolean('gone').notNull(),
    name: text('name').notNull(),
    gender: integer('gender'),
    birthDate: date('birth_date', { mode: 'string' }),
    idCard: text('id_card'),
    documentType: text('document_type'),
    documentNumber: text('document_number'),
    guardianPhone: text('guardian_phone'),
    grade: integer('grade'),
    className: text('class_name'),
    hospitalId: integer('hospital_id').notNull(),
    schoolId: integer('school_id'),
    modelId: integer('model_id'),
    year: integer('year'),
    edition: text('edition').notNull(),
  },
  ({ childId, idCard, documentNumber, guardianPhone, hospitalId, schoolId }) =>
    [childId, idCard, documentNumber, guardianPhone, hospitalId, schoolId].map((column) =>
      index().on(column),
    ),
);

export const erasedDigest = pgTable('erased_digest', {
  digest: text('digest').primaryKey(),
  /** The last school year in which it is kept. */
  lastYear: integer('last_year').notNull(),
});

/** The saves that devices have sent, so that none is carried out twice. It outlives their cases. */
export const receivedSave = pgTable(
  'received_save',
  {
    accountId: integer('account_id').notNull(),
    id: text('id').notNull(),
    caseId: integer('case_id').notNull(),
    createdAt: timestamp('created_at', { withTimezone: true }).notNull().defaultNow(),
  },
  ({ accountId, id, createdAt }) => [
    primaryKey({ columns: [accountId, id] }),
    index().on(createdAt),
  ],
);

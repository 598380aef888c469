import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  text,
  unique,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import { columnOf } from '@/engine/server/database';
import { consentResponse } from '@/resources/consentResponse';
import { model } from '@/resources/model';
import type { Letter, Signature } from '../calls';

/** A class's two codes. No grade is 0 and no class is '', so that the unique key holds for them too. */
export const classLink = pgTable(
  'class_link',
  {
    token: text('token').primaryKey(),
    modelId: integer('model_id')
      .notNull()
      .references((): AnyPgColumn => columnOf(model, 'id'), { onDelete: 'cascade' }),
    grade: integer('grade').notNull(),
    className: text('class_name').notNull(),
    holder: text('holder').$type<'parent' | 'teacher'>().notNull(),
  },
  ({ modelId, grade, className, holder }) => [unique().on(modelId, grade, className, holder)],
);

/** Each wording that a guardian has signed. It names no child. */
export const signedLetter = pgTable('signed_letter', {
  version: text('version').primaryKey(),
  letter: jsonb('letter').$type<Letter>().notNull(),
});

/** Apart from the response, so that no list, export or audit row holds it. */
export const consentSignature = pgTable(
  'consent_signature',
  {
    responseId: integer('response_id')
      .primaryKey()
      .references((): AnyPgColumn => columnOf(consentResponse, 'id'), { onDelete: 'cascade' }),
    /** Of the guardian's private link, which all their answers through it share. */
    tokenHash: text('token_hash').notNull(),
    /** Whose code was scanned. Unlike the response's model, it does not follow a transfer. */
    askedById: integer('asked_by_id').notNull(),
    /** The link first named its child after the exam, so it opens no result. */
    late: boolean('late').notNull().default(false),
    strokes: jsonb('strokes').$type<Signature>().notNull(),
  },
  ({ tokenHash }) => [index().on(tokenHash)],
);

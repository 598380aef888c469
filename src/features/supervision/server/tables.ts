import { index, integer, jsonb, pgTable, text, type AnyPgColumn } from 'drizzle-orm/pg-core';
import type { ExamForm } from '@/dental/form';
import type { SurfaceName, Teeth } from '@/dental/teeth';
import type { Option } from '@/engine/core/wire';
import { columnOf } from '@/engine/server/database';
import { caseResource } from '@/resources/case';
import { supervision } from '@/resources/supervision';
import type { NamedChild, Reexamination } from '../calls';

/** A tooth that was sealed, and who put on the sealant that it should have now. */
export interface Sealing {
  readonly number: number;
  readonly surfaces: readonly SurfaceName[];
  readonly operator: Option;
}

/** What the case said when it was drawn. */
export interface Original {
  readonly teeth: Teeth;
  readonly examiner: Option;
  readonly sealings: readonly Sealing[];
}

/**
 * Not a resource, so that no list, filter, export or audit row can show a supervisor the original.
 */
export const supervisionSample = pgTable(
  'supervision_sample',
  {
    /** A case is drawn once: a result shows its findings, so it could not be checked blind again. */
    caseId: integer('case_id')
      .primaryKey()
      .references((): AnyPgColumn => columnOf(caseResource, 'id')),
    supervisionId: integer('supervision_id')
      .notNull()
      .references((): AnyPgColumn => columnOf(supervision, 'id'), { onDelete: 'cascade' }),
    child: jsonb('child').$type<NamedChild>().notNull(),
    form: jsonb('form').$type<ExamForm>().notNull(),
    original: jsonb('original').$type<Original>().notNull(),
    teeth: jsonb('teeth').$type<Teeth>(),
    absence: text('absence').$type<Reexamination['absence']>(),
  },
  (columns) => [index().on(columns.supervisionId)],
);

/**
 * The cases that a blind sample was drawn from, until it is submitted. They are all held alike, so
 * that no refusal singles out those that were drawn.
 */
export const supervisionPool = pgTable('supervision_pool', {
  supervisionId: integer('supervision_id')
    .primaryKey()
    .references((): AnyPgColumn => columnOf(supervision, 'id'), { onDelete: 'cascade' }),
  caseIds: integer('case_ids').array().notNull(),
});

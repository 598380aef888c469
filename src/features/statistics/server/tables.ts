import {
  boolean,
  date,
  index,
  integer,
  pgTable,
  unique,
  type AnyPgColumn,
  type PgColumnBuilderBase,
} from 'drizzle-orm/pg-core';
import { COUNT_NAMES, type CountName } from '@/dental/counts';
import { columnOf, snakeCase } from '@/engine/server/database';
import { model } from '@/resources/model';

/**
 * The column with the number of cases behind a count, in which a case is once for each of its
 * credits. A count of children is that number itself.
 */
export function casesColumn(name: CountName): string {
  return name.endsWith('Teeth') ? `${name}Cases` : name;
}

export const TALLIED: readonly string[] = [
  ...new Set([...COUNT_NAMES, ...COUNT_NAMES.map(casesColumn)]),
];

const counts: Record<string, PgColumnBuilderBase> = Object.fromEntries(
  TALLIED.map((name) => [name, integer(snakeCase(name)).notNull().default(0)]),
);

/**
 * Each sum is kept at four grains (by doctor, by day, by both, by neither), so that a call reads as
 * few rows as it can. The number is what SQL's `grouping(doctor_id, day)` gives.
 */
export function grainFor({ doctor = false, day = false, cases = false }: Detail): number {
  return cases ? CASE_GRAIN : (doctor ? 0 : 2) + (day ? 0 : 1);
}

/**
 * A case whose teeth have several credits, or that counts in a model it has left, also has rows of
 * its own. With them, the cases behind a number are counted once, and only within the user's scope.
 */
export const CASE_GRAIN = 4;

/** Whether a query needs a model's sums split by doctor, or by day. */
export interface Detail {
  readonly doctor?: boolean;
  readonly day?: boolean;
  /** The rows of `CASE_GRAIN`, in place of the sums. */
  readonly cases?: boolean;
}

/** The cases, added up. A model's place is joined when reading, so correcting it needs no recount. */
export const tally = pgTable(
  'tally',
  {
    modelId: integer('model_id')
      .notNull()
      .references((): AnyPgColumn => columnOf(model, 'id'), { onDelete: 'cascade' }),
    // Copied from the model, where they never change, so that an index can find one round's rows.
    modelTypeId: integer('model_type_id').notNull(),
    yearType: integer('year_type').notNull(),
    grain: integer('grain').notNull(),
    doctorId: integer('doctor_id'),
    day: date('day', { mode: 'string' }),
    /** Whether these cases await review. */
    pending: boolean('pending').notNull(),
    caseId: integer('case_id'),
    ...counts,
  },
  (columns) => [
    unique('tally_key')
      .on(
        columns.modelId,
        columns.grain,
        columns.doctorId,
        columns.day,
        columns.pending,
        columns.caseId,
      )
      .nullsNotDistinct(),
    index().on(columns.grain, columns.modelTypeId, columns.yearType),
  ],
);

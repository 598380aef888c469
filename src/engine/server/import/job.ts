// The words of an import: a file's lines become entries, which are matched, checked and saved.
import type { Label } from '../../../config/label';
import type { Field } from '../../core/fields';
import type { Problems } from '../../core/problems';
import type { Resource, Row, Values } from '../../core/resource';
import type { SheetPlace } from '../../core/wire/import';
import type { Context } from '../gateway';
import type { Cell } from '../spreadsheet/sheet';

export interface Column {
  readonly name: string;
  /** Says how its cells are read, and what the template tells of it. */
  readonly field: Field;
  /** Headings besides the field's label. */
  readonly aliases: readonly string[];
  /** The importer reads its cells itself. */
  readonly own?: boolean;
  /** What the template offers in its cells, without insisting. */
  readonly examples?: readonly Label[];
  /** For a column that is no field of the resource: its part of a row, and that part in words. */
  readonly part?: { readonly of: (row: Row) => unknown; readonly shown: (row: Row) => Label };
}

export interface Written extends Cell {
  /** In a column of dates: each that it may mean. */
  readonly dates?: readonly string[];
}

export interface Line extends SheetPlace {
  /** By column name. */
  readonly cells: Readonly<Partial<Record<string, Written>>>;
}

/** The key of a problem that no one column has. */
export const WHOLE_ROW = '';

export interface Entry extends Line {
  /** What the cells say, by field name. An empty cell says nothing. */
  readonly values: Values;
  /** By column name. */
  readonly problems: Problems;
  /** The record that it matches, locked. */
  before?: Row;
  /** Equal for two entries that would add the same record. */
  identity?: string;
  /** A problem keeps it from being matched, so it may be new or not. */
  unmatched?: boolean;
  /** What the system begins a new record with, before the user's values go in. */
  seed?: Values;
  /** Stands in for some values during a first write, where the rules allow them only in a second. */
  interim?: Values;
}

export interface Job {
  readonly context: Context;
  readonly resource: Resource;
  readonly columns: readonly Column[];
}

/** How a resource's rows are found in a file. Most resources need only `byUniqueKey`. */
export interface Importer {
  columns?(context: Context, declared: readonly Column[]): Promise<Column[]>;
  /** Resolves and matches the entries. Each batch is saved before the next is asked for. */
  match(job: Job, entries: readonly Entry[]): AsyncIterable<readonly Entry[]>;
}

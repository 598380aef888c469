import type { FunctionComponent } from 'react';
import type { Field } from '../../core/fields';
import type { Row, Values } from '../../core/resource';
import type { Say } from '../i18n/say';
import type { ControlProps } from '../widgets/TextBox';

/** One field of a stored row. */
export interface Cell<F extends Field> {
  readonly field: F;
  readonly value: unknown;
  /** What the server calls the value, for references and regions. */
  readonly named: Row['names'][string] | undefined;
}

export interface FilterProps<F extends Field> {
  readonly control: ControlProps;
  readonly name: string;
  readonly field: F;
  /** The list's query parameters. */
  readonly filters: Values;
  readonly onChange: (changed: Values) => void;
}

/** How one kind of field is shown and filtered. Heavy components may be `lazy`. */
export interface Renderer<F extends Field> {
  readonly Filter: FunctionComponent<FilterProps<F>>;
  /** A value that is not empty, as plain text with labels in place of codes. */
  readonly text: (cell: Cell<F>, say: Say) => string;
  /** A value that is not empty, where the plain text is not enough. */
  readonly Display?: FunctionComponent<Cell<F>>;
  /** In place of `Display` where there is room for more than a line. */
  readonly Detail?: FunctionComponent<Cell<F>>;
  /** Aligned right in a table. */
  readonly numeric?: boolean;
  /** Takes both columns of a form or detail. */
  readonly wide?: boolean;
}

export function asText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** A value of any kind as a list: none, one or several. */
export function asList(value: unknown): unknown[] {
  return [value ?? []].flat().filter((item) => item !== '');
}

export function joined(texts: readonly string[], say: Say): string {
  return texts.join(say(['、', ', ']));
}

// Fields that are worked out whenever a row is read. Each is a number, money or choice field with no
// column, so it is shown, sorted and filtered as any other, and is never stale.
import { DECIMALS, type Enumeration, type Label } from '@/config';
import type { Condition } from './conditions';
import type {
  ChoiceField,
  Field,
  FieldOptions,
  Holding,
  MoneyField,
  NumberField,
  Only,
} from './fields';

/** Counts the rows that refer to this one, or sums a field of theirs. */
export interface OverChildren {
  /** A resource, or one of the row's child tables, by name. */
  readonly children: string;
  readonly summed?: string;
  /** Their reference to this row. Needed only when they have several. */
  readonly by?: string;
  /** Only the children for which this holds. */
  readonly where?: Condition;
}

export interface Rules<Value = number | string> {
  /** The first whose condition holds gives the value. The last has none. */
  readonly rules: readonly (readonly [value: Value, when?: Condition])[];
  /** A stored field that tells only part of this, and that lists and details therefore leave out. */
  readonly inPlaceOf?: string;
}

export type Derivation = OverChildren | Rules | { readonly formula: string };

export type Derivable = { readonly derived?: Derivation };
export type DerivedField = (NumberField | MoneyField | ChoiceField) & Required<Derivable>;

type Shown = Pick<FieldOptions<never>, 'help' | 'hidden' | 'edition'>;
type Choosing = Pick<OverChildren, 'by' | 'where'>;

interface Precision {
  /** The result is yuan, as a decimal string. */
  readonly money?: true;
  readonly decimals?: number;
}

type Result<Given> = Given extends { money: true }
  ? MoneyField & Holding<string | null>
  : NumberField & Holding<number | null>;

function derivedField(
  label: Label,
  derived: Derivation,
  { money, decimals = DECIMALS.default, ...shown }: Shown & Precision,
): DerivedField {
  const common = { label, ...shown, computed: true, derived };
  return money ? { kind: 'money', ...common } : { kind: 'number', decimals, ...common };
}

/** How many `children` a row has, of those that the reader may read. */
export function count(
  label: Label,
  children: string,
  { by, where, ...shown }: Shown & Choosing = {},
): Result<object> {
  return derivedField(label, { children, by, where }, { ...shown, decimals: 0 }) as Result<object>;
}

/** The sum of the field `summed` over those children. */
export function sum<const O extends Shown & Choosing & Precision = object>(
  label: Label,
  children: string,
  summed: string,
  options?: Only<O, Shown & Choosing & Precision>,
): Result<O> {
  const { by, where, ...rest }: Shown & Choosing & Precision = options ?? {};
  return derivedField(label, { children, summed, by, where }, rest) as Result<O>;
}

/** Arithmetic over the row's own fields, as in `'quantity * price - discount'`. */
export function formula<const O extends Shown & Precision = object>(
  label: Label,
  written: string,
  options?: Only<O, Shown & Precision>,
): Result<O> {
  return derivedField(label, { formula: written }, options ?? {}) as Result<O>;
}

/** A choice that follows the row's fields, its parents' and the day. */
export function state<Value extends number | string>(
  label: Label,
  choices: Enumeration<Value>,
  derived: Rules<NoInfer<Value>>,
): ChoiceField & Holding<Value | null> {
  const field: DerivedField = { kind: 'choice', label, choices, computed: true, derived };
  return field as ChoiceField & Holding<Value | null>;
}

export function rulesOf(field: Field | undefined): Rules | undefined {
  return isDerived(field) && 'rules' in field.derived ? field.derived : undefined;
}

export function isDerived(field: Field | undefined): field is DerivedField {
  return field !== undefined && 'derived' in field;
}

export function decimalsOf(field: NumberField | MoneyField | ChoiceField): number {
  return field.kind === 'number' ? field.decimals : 2;
}

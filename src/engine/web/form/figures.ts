// What a form shows for a derived field while its operands are typed. The server's value is the same.
import { isTable, rowsIn, type TableField } from '../../core/childTable';
import { decimalsOf, isDerived, type DerivedField, type OverChildren } from '../../core/derived';
import type { Fields } from '../../core/fields';
import { asFraction, parseFormula, type Arithmetic, type Fraction } from '../../core/formula';
import { parseField } from '../../core/parse';
import { applies } from '../../core/record';
import { fieldNames, type Values } from '../../core/resource';

type Whole = bigint | null;

function fromDecimal(written: string | null): Fraction<Whole> {
  const [whole = '', part = ''] = written?.split('.') ?? [];
  return [written === null ? null : BigInt(whole + part), BigInt(`1${'0'.repeat(part.length)}`)];
}

/** Half goes away from zero. */
function rounded([above, below]: Fraction<Whole>, decimals: number): string | null {
  if (above === null || below === null) {
    return null;
  }
  const tenths = (above * BigInt(`1${'0'.repeat(decimals + 1)}`)) / below;
  const size = ((tenths < 0n ? -tenths : tenths) + 5n) / 10n;
  const digits = String(size).padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  const sign = tenths < 0n && size > 0n ? '-' : '';
  return `${sign}${digits.slice(0, point)}${decimals > 0 ? '.' : ''}${digits.slice(point)}`;
}

/** An amount in decimals. One that is mistyped, or does not apply, is empty. */
function decimalOf(fields: Fields, name: string, values: Values): string | null {
  const field = fields[name];
  if (field?.kind !== 'number' && field?.kind !== 'money') {
    return null;
  }
  if (isDerived(field)) {
    return workedOut(fields, name, field, values);
  }
  const { value } = applies(field, values) ? parseField(field, values[name]) : { value: null };
  return typeof value === 'number'
    ? value.toFixed(decimalsOf(field))
    : ((value as string | undefined) ?? null);
}

function inWholes(fields: Fields, values: Values): Arithmetic<Whole> {
  return {
    field: (name) => fromDecimal(decimalOf(fields, name, values)),
    constant: fromDecimal,
    apply: (one, operator, other) =>
      one === null || other === null
        ? null
        : { '+': one + other, '-': one - other, '*': one * other }[operator],
    emptyIfZero: (value) => value || null,
  };
}

function overTable(
  { columns }: TableField,
  rows: unknown,
  { summed, where }: OverChildren,
): Fraction<Whole> {
  const amounts = rowsIn(rows)
    .map((row) => ({ ...row, ...figuresOf(columns, row) }))
    .filter((row) => applies({ when: where }, row))
    .map((row) => (summed ? decimalOf(columns, summed, row) : '1'))
    .filter((amount) => amount !== null)
    .map(fromDecimal);
  // One column's amounts all have the same decimals.
  return [amounts.reduce((all, [one]) => all + (one ?? 0n), 0n), amounts[0]?.[1] ?? 1n];
}

function workedOut(
  fields: Fields,
  name: string,
  field: DerivedField,
  values: Values,
): string | null {
  const { derived } = field;
  if ('formula' in derived) {
    const fraction = asFraction(parseFormula(derived.formula), inWholes(fields, values));
    return rounded(fraction, decimalsOf(field));
  }
  const inline = 'children' in derived ? fields[derived.children] : undefined;
  if ('children' in derived && isTable(inline)) {
    const rows = applies(inline, values) ? values[derived.children] : [];
    return rounded(overTable(inline, rows, derived), decimalsOf(field));
  }
  // Nothing refers to a row that is not saved yet.
  const read = values.id === undefined ? 0 : (values[name] as number | string | null);
  return typeof read === 'number' ? read.toFixed(decimalsOf(field)) : read;
}

/** The derived field's value for what the form holds, as the API would give it. */
export function figureOf(fields: Fields, name: string, values: Values): number | string | null {
  const decimal = decimalOf(fields, name, values);
  return decimal === null || fields[name]?.kind === 'money' ? decimal : Number(decimal);
}

function figuresOf(fields: Fields, values: Values): Values {
  const names = fieldNames(fields, isDerived);
  return Object.fromEntries(names.map((name) => [name, figureOf(fields, name, values)]));
}

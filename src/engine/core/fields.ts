// The field kinds, as plain data. Each has a parser (`parse.ts`), a column on the server and a
// renderer in the browser; the compiler asks for all three when a kind is added.
import { DECIMALS, type Edition, type Enumeration, type Label } from '@/config';
import type { TableField } from './childTable';
import type { Condition, Wanted } from './conditions';
import type { Derivable } from './derived';
import type { FilesField, ImageField, MediaField, RichTextField } from './fileFields';
import type { FormatName } from './formats';
import type { Grant } from './permissions';
import type { SecretField } from './sensitive';

export interface FieldOptions<Value> {
  readonly required?: boolean;
  /** Said in place of 不能为空. */
  readonly requiredMessage?: Label;
  readonly default?: Value;
  /** A hint under the input. */
  readonly help?: Label;
  /** The field applies only while this holds of the row; else it is empty. */
  readonly when?: Condition;
  /** The field is shown in this edition only. The other leaves its value alone. */
  readonly edition?: Edition;
  /** Who may set it, among those who may write the row. */
  readonly write?: readonly Grant[];
  /** Set on creation and never changed. */
  readonly fixed?: boolean;
  /** The server's hooks set it. What a user sends for it is ignored. */
  readonly computed?: boolean;
  /** The audit trail says that it changed, without its value. Lists show it unmasked. */
  readonly unlogged?: boolean;
  /** In the API, but on no generated screen. */
  readonly hidden?: boolean;
}

/** Bounds on a text's length, a list's count or a number's value. */
export interface Bounds {
  readonly min?: number;
  readonly max?: number;
}

interface TextOptions extends FieldOptions<string>, Bounds {
  /** The list's search box looks here. */
  readonly search?: boolean;
  readonly format?: FormatName;
  /** Its filter matches the whole text, not a part. */
  readonly exact?: boolean;
  /** Masked in lists unless a logged call reveals it, and left out of the audit trail. */
  readonly personal?: boolean;
}

interface Following {
  /** The name of a field that this one may not be less than, or before. */
  readonly atLeast?: string;
}

interface DateOptions extends FieldOptions<string>, Following {}

interface NumberOptions extends FieldOptions<number>, Bounds, Following {
  readonly decimals?: number;
  /** Picked from the years in use, and this school year in a new row's form. */
  readonly schoolYear?: boolean;
}

interface MoneyOptions extends FieldOptions<string>, Bounds, Following {}

interface FlagOptions extends FieldOptions<boolean> {
  /** The words for true and false, in place of yes and no. */
  readonly words?: { readonly on: Label; readonly off: Label };
}

interface ChoiceOptions<Value> extends FieldOptions<Value> {
  /** The values are CSS colours, and are shown as such. */
  readonly swatches?: boolean;
  /** Values that only the holders of these grants may choose. */
  readonly reserved?: Readonly<Record<string, readonly Grant[]>>;
}

interface ChoicesOptions<Value> extends FieldOptions<readonly Value[]>, Bounds {}

interface RegionOptions extends FieldOptions<string> {
  /** A whole province or city will do. Otherwise a district, or a city that has none. */
  readonly anyLevel?: boolean;
  /** It may lie outside the user's territory. */
  readonly anywhere?: boolean;
}

interface Narrowing {
  /** The target must agree with this row: `{ its field: our field }`. Ours may be `id`, or optional. */
  readonly within?: Readonly<Record<string, string>>;
  /** Only targets with these values can be chosen. One that is chosen already may stay. */
  readonly where?: Readonly<Record<string, Wanted>>;
}

interface ReferenceOptions extends FieldOptions<never>, Narrowing {
  /** A computed copy of the same reference on a row that this one refers to. */
  readonly copied?: boolean;
  /** The row is deleted along with its target. */
  readonly owned?: boolean;
  /** It is emptied when its target is deleted, so it never stands in the way. */
  readonly weak?: boolean;
  /** A row gives only its target's id, since the reader may have no right to the name. */
  readonly nameless?: boolean;
  /** Offer the target's `lookupAlso` rows too, not just those in the user's scope. */
  readonly wide?: boolean;
}

interface ReferencesOptions extends FieldOptions<never>, Bounds, Narrowing {
  /** Their order matters, so the form lets them be moved. */
  readonly ordered?: boolean;
}

export type Kind<Name, Options> = Options & { readonly kind: Name; readonly label: Label };
type Choosing = { readonly choices: Enumeration };
type Referring = { readonly target: string };

export type TextField = Kind<'text' | 'longText', TextOptions> & { readonly max: number };
export type NumberField = Kind<'number', NumberOptions> & { readonly decimals: number } & Derivable;
export type MoneyField = Kind<'money', MoneyOptions> & Derivable;
export type FlagField = Kind<'flag', FlagOptions>;
export type DateField = Kind<'date', DateOptions>;
export type MomentField = Kind<'moment', DateOptions>;
export type ChoiceField = Kind<'choice', ChoiceOptions<number | string>> & Choosing;
export type ChoicesField = Kind<'choices', ChoicesOptions<number | string>> & Choosing;
export type RegionField = Kind<'region', RegionOptions>;
export type ReferenceField = Kind<'reference', ReferenceOptions> & Referring;
export type ReferencesField = Kind<'references', ReferencesOptions> & Referring;
export type ReferringField = ReferenceField | ReferencesField;

export interface FieldsByKind {
  text: TextField;
  longText: TextField;
  secret: SecretField;
  number: NumberField;
  money: MoneyField;
  flag: FlagField;
  date: DateField;
  moment: MomentField;
  data: Kind<'data', FieldOptions<never>>;
  choice: ChoiceField;
  choices: ChoicesField;
  region: RegionField;
  reference: ReferenceField;
  references: ReferencesField;
  image: ImageField;
  files: FilesField;
  video: MediaField;
  audio: MediaField;
  richText: RichTextField;
  table: TableField;
}

export type FieldKind = keyof FieldsByKind;
export type Field = FieldsByKind[FieldKind];
export type Fields = Readonly<Record<string, Field>>;

declare const valueType: unique symbol;

/** Carries the type of a field's value for the compiler; nothing exists at run time. */
export type Holding<Value> = { readonly [valueType]?: [Value] };
export type ValueOf<F> = typeof valueType extends keyof F
  ? F extends Holding<infer Value>
    ? Value
    : never
  : unknown;

/** Null, unless the options make the field required in every row. */
export type Optional<Value, Given> = Given extends { when: object } | { edition: string }
  ? Value | null
  : Given extends { required: true }
    ? Value
    : Value | null;

/** The options as given, with a misspelt one refused. */
export type Only<Given, Known> = Given & Record<Exclude<keyof Given, keyof Known>, never>;

/** One line of text, of at most 100 characters unless `max` says otherwise. */
export function text<const O extends TextOptions = object>(
  label: Label,
  options?: Only<O, TextOptions>,
): TextField & Holding<Optional<string, O>> {
  return { kind: 'text', label, max: 100, ...options };
}

/** Several lines of plain text, of at most 2,000 characters unless `max` says otherwise. */
export function longText<const O extends TextOptions = object>(
  label: Label,
  options?: Only<O, TextOptions>,
): TextField & Holding<Optional<string, O>> {
  return { kind: 'longText', label, max: 2000, ...options };
}

export function number<const O extends NumberOptions = object>(
  label: Label,
  options?: Only<O, NumberOptions>,
): NumberField & Holding<Optional<number, O>> {
  return { kind: 'number', label, decimals: DECIMALS.default, ...options };
}

/** Yuan, as a decimal string such as `"12.50"`, so that no amount is ever a float. */
export function money<const O extends MoneyOptions = object>(
  label: Label,
  options?: Only<O, MoneyOptions>,
): MoneyField & Holding<Optional<string, O>> {
  return { kind: 'money', label, min: 0, ...options };
}

export function flag(label: Label, options?: FlagOptions): FlagField & Holding<boolean> {
  return { kind: 'flag', label, default: false, ...options };
}

/** A calendar date, `yyyy-mm-dd`. */
export function date<const O extends DateOptions = object>(
  label: Label,
  options?: Only<O, DateOptions>,
): DateField & Holding<Optional<string, O>> {
  return { kind: 'date', label, ...options };
}

/** An instant, in ISO 8601. It is shown and entered in China's time. */
export function moment<const O extends DateOptions = object>(
  label: Label,
  options?: Only<O, DateOptions>,
): MomentField & Holding<Optional<string, O>> {
  return { kind: 'moment', label, ...options };
}

export function choice<
  Value extends number | string,
  const O extends ChoiceOptions<Value> = object,
>(
  label: Label,
  values: Enumeration<Value>,
  options?: Only<O, ChoiceOptions<Value>>,
): ChoiceField & Holding<Optional<Value, O>> {
  return { kind: 'choice', label, choices: values, ...options };
}

export function choices<Value extends number | string>(
  label: Label,
  values: Enumeration<Value>,
  options?: ChoicesOptions<Value>,
): ChoicesField & Holding<Value[]> {
  return { kind: 'choices', label, choices: values, ...options };
}

/** A six-digit code from the table of China's divisions. */
export function region<const O extends RegionOptions = object>(
  label: Label,
  options?: Only<O, RegionOptions>,
): RegionField & Holding<Optional<string, O>> {
  return { kind: 'region', label, ...options };
}

/** The id of a row of the resource named `target`. One to its own resource makes a tree. */
export function reference<const O extends ReferenceOptions = object>(
  label: Label,
  target: string,
  options?: Only<O, ReferenceOptions>,
): ReferenceField & Holding<Optional<number, O>> {
  return { kind: 'reference', label, target, ...options };
}

export function references(
  label: Label,
  target: string,
  options?: ReferencesOptions,
): ReferencesField & Holding<number[]> {
  return { kind: 'references', label, target, ...options };
}

/** A JSON object that no generated screen shows. The resource's own hook checks what is in it. */
export function data<Value extends object>(
  label: Label,
  options?: FieldOptions<never>,
): FieldsByKind['data'] & Holding<Value | null> {
  return { kind: 'data', label, hidden: true, ...options };
}

export function isPersonal(field: Field): boolean {
  return 'personal' in field && field.personal === true;
}

export function isReferring(field: Field): field is ReferringField {
  return field.kind === 'reference' || field.kind === 'references';
}

/** Whether the field's value is an array. */
export function isMultiple(field: Field): boolean {
  return ['choices', 'references', 'files', 'table'].includes(field.kind);
}

export function isSortable(field: Field): boolean {
  const unordered = ['data', 'secret', 'longText', 'richText', 'image', 'video', 'audio'];
  return !isMultiple(field) && !isPersonal(field) && !unordered.includes(field.kind);
}

/** What a flag's two states are called. */
export function flagWords({ words }: FlagField): { on: Label; off: Label } {
  return words ?? { on: ['是', 'Yes'], off: ['否', 'No'] };
}

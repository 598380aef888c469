// Values that are not shown as stored: personal ones are masked, and secrets are never read back.
import { remembered, type Label } from '@/config';
import { isTable, rowsIn } from './childTable';
import {
  isPersonal,
  type Bounds,
  type Field,
  type FieldOptions,
  type Fields,
  type Holding,
  type Kind,
} from './fields';
import { mask } from './formats';
import { fieldNames, type Resource, type Values } from './resource';

function holdsPersonal(field: Field): boolean {
  return isTable(field) ? Object.values(field.columns).some(isPersonal) : isPersonal(field);
}

const personalAmong = remembered((fields: Fields) => fieldNames(fields, holdsPersonal));

/** A child table with a personal column is one of them. */
export function personalFields({ fields }: Pick<Resource, 'fields'>): string[] {
  return personalAmong(fields);
}

export function masked<Row extends Values>(resource: Pick<Resource, 'fields'>, row: Row): Row {
  const masks = personalFields(resource).map((name): [string, unknown] => {
    const [field, value] = [resource.fields[name], row[name]];
    if (isTable(field)) {
      return [name, rowsIn(value).map((each) => masked({ fields: field.columns }, each))];
    }
    return [name, typeof value === 'string' ? mask(value) : value];
  });
  return { ...row, ...Object.fromEntries(masks) };
}

type SecretOptions = Pick<FieldOptions<never>, 'required' | 'help' | 'write'> & Bounds;

export type SecretField = Kind<'secret', SecretOptions & FieldOptions<never>> & {
  readonly max: number;
};

/** Write-only text. No row that is read has it, and an edit that leaves it empty keeps it. */
export function secret(label: Label, options?: SecretOptions): SecretField & Holding<undefined> {
  return { kind: 'secret', label, max: 200, ...options };
}

export function isSecret(field: Field | undefined): field is SecretField {
  return field?.kind === 'secret';
}

const KEPT_IF_EMPTY: Label = [
  '已保存的值不会显示，留空则不修改',
  'Never shown. Leave empty to keep it',
];

/** The fields for an edit. A secret is optional there, since the user cannot see its value. */
export function forEditing(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [
      name,
      isSecret(field) ? { ...field, required: false, help: KEPT_IF_EMPTY } : field,
    ]),
  );
}

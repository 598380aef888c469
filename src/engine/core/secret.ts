import type { Label } from '../../config/label';
import type { Bounds, Field, FieldOptions, Fields, Holding, Kind } from './fields';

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

/** The fields as an edit has them: nobody can be asked to repeat what they cannot read. */
export function forEditing(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [
      name,
      isSecret(field) ? { ...field, required: false, help: KEPT_IF_EMPTY } : field,
    ]),
  );
}

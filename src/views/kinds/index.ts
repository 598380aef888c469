import type { Field, FieldKind, FieldsByKind } from '../../manifest/fields';
import type { Row } from '../../manifest/resource';
import { choice, choices } from './choice';
import { date } from './date';
import { file, files } from './file';
import { flag } from './flag';
import { money, number } from './number';
import { reference } from './reference';
import { region } from './region';
import { asList, type Cell, type Renderer, type Say } from './renderer';
import { richText } from './richText';
import { longText, text } from './text';

const renderers: { readonly [Kind in FieldKind]: Renderer<FieldsByKind[Kind]> } = {
  text,
  longText,
  number,
  money,
  flag,
  date,
  // Never shown: its resource has screens of its own.
  data: { Input: () => null, Filter: () => null, text: ({ value }) => JSON.stringify(value) },
  choice,
  choices,
  region,
  reference,
  references: reference,
  image: file,
  files,
  video: file,
  audio: file,
  richText,
};

export function rendererOf(field: Field): Renderer<Field> {
  // The table's type pairs each kind with its field; the compiler cannot follow that through here.
  return renderers[field.kind] as Renderer<Field>;
}

export function cellOf(row: Partial<Row>, name: string, field: Field): Cell<Field> {
  return { field, value: row[name], named: row.names?.[name] };
}

/** Empty for an empty value. */
export function plainText(cell: Cell<Field>, say: Say): string {
  return asList(cell.value).length > 0 ? rendererOf(cell.field).text(cell, say) : '';
}

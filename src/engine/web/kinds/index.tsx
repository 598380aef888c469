import { Box } from '@mui/material';
import { lazy, Suspense, type ReactNode } from 'react';
import { formatTime } from '@/config';
import { rowsIn, type TableField } from '../../core/childTable';
import type { Field, FieldKind, FieldsByKind } from '../../core/fields';
import type { Row } from '../../core/resource';
import { rowLine } from '../../core/rowLines';
import { useSay, type Say } from '../i18n/say';
import { choice, colour, flag, schoolYear } from './choice';
import { file, files } from './file';
import { orderedReferences, reference, region } from './reference';
import { asList, asText, type Cell, type Renderer } from './renderer';
import { longText, richText, storedText, text } from './text';

/** More tick boxes than this do not fit in one column. */
const FEW_CHOICES = 6;

const AmountFilter = lazy(async () => ({ default: (await import('./ranges')).AmountFilter }));
const DayFilter = lazy(async () => ({ default: (await import('./ranges')).DayFilter }));

const amount = { Filter: AmountFilter, text: storedText, numeric: true };

/** A line for each row, which an import reads back. */
function tableText({ field, value }: Cell<TableField>, say: Say): string {
  const columns = Object.entries(field.columns).filter(([, { hidden }]) => !hidden);
  const lines = rowsIn(value).map((row) =>
    rowLine(
      columns.map(([name, its]) => [say(its.label), plainText(cellOf(row, name, its), say)]),
      say(['：', ': ']),
      say(['；', '; ']),
    ),
  );
  return lines.join('\n');
}

const renderers: { readonly [Kind in FieldKind]: Renderer<FieldsByKind[Kind]> } = {
  text,
  longText,
  secret: { Filter: () => null, text: () => '' },
  number: amount,
  money: { ...amount, Display: ({ value }) => `¥${asText(value)}` },
  flag,
  date: { Filter: DayFilter, text: storedText },
  moment: { Filter: DayFilter, text: ({ value }) => formatTime(asText(value)) },
  // A `data` field is never shown: its resource has screens of its own.
  data: { Filter: () => null, text: ({ value }) => JSON.stringify(value) },
  choice,
  choices: choice,
  region,
  reference,
  references: reference,
  image: file,
  files,
  video: file,
  audio: file,
  richText,
  table: {
    Filter: () => null,
    text: tableText,
    Display: lazy(async () => ({ default: (await import('./tableDisplays')).TableSummary })),
    Detail: lazy(async () => ({ default: (await import('./tableDisplays')).TableDetail })),
    wide: true,
  },
};

/** The renderer that one of the field's options asks for, in place of its kind's. */
function variantRenderer(field: Field): unknown {
  switch (field.kind) {
    case 'number':
      return field.schoolYear && schoolYear;
    case 'choice':
      return field.swatches && colour;
    case 'references':
      return field.ordered && orderedReferences;
    default:
      return undefined;
  }
}

export function rendererOf(field: Field): Renderer<Field> {
  // The table's type pairs each kind with its field; the compiler cannot follow that through here.
  return (variantRenderer(field) || renderers[field.kind]) as Renderer<Field>;
}

/** Whether the field takes both columns of a form or detail. */
export function isWide(field: Field): boolean {
  return field.kind === 'choices'
    ? field.choices.length > FEW_CHOICES
    : rendererOf(field).wide === true;
}

export function cellOf(row: Partial<Row>, name: string, field: Field): Cell<Field> {
  return { field, value: row[name], named: row.names?.[name] };
}

/** Empty for an empty value. */
export function plainText(cell: Cell<Field>, say: Say): string {
  return asList(cell.value).length > 0 ? rendererOf(cell.field).text(cell, say) : '';
}

interface FieldValueProps {
  readonly cell: Cell<Field>;
  readonly inDetail?: boolean;
}

/** A stored value, in a table or a detail. */
export function FieldValue({ cell, inDetail }: FieldValueProps): ReactNode {
  const say = useSay();
  const renderer = rendererOf(cell.field);
  const Display = (inDetail && renderer.Detail) || renderer.Display;
  if (asList(cell.value).length === 0) {
    return (
      <Box component="span" sx={{ color: 'text.secondary' }}>
        –
      </Box>
    );
  }
  return <Suspense>{Display ? <Display {...cell} /> : plainText(cell, say)}</Suspense>;
}

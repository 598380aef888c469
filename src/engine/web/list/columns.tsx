import type { ReactNode } from 'react';
import { authorLabel, formatTime, type Label } from '@/config';
import { isSortable } from '../../core/fields';
import type { Viewer } from '../../core/permissions';
import { STAMP_LABELS, type Resource, type Row } from '../../core/resource';
import type { Say } from '../i18n/say';
import { cellOf, FieldValue, plainText, rendererOf } from '../kinds';
import { listedFields, type NamedField } from '../kinds/shownFields';

export interface Column {
  readonly name: string;
  readonly label: Label;
  /** Hidden until the user asks for it. */
  readonly optional?: boolean;
  readonly sortable?: boolean;
  readonly numeric?: boolean;
  readonly text: (row: Row, say: Say) => string;
  /** In place of the plain text. */
  readonly display?: (row: Row) => ReactNode;
}

const STAMPS = ['id', 'createdAt', 'createdBy', 'updatedAt', 'updatedBy'] as const;

function stampColumn(name: (typeof STAMPS)[number]): Column {
  return {
    name,
    label: STAMP_LABELS[name],
    sortable: true,
    numeric: name === 'id',
    text(row, say) {
      if (name === 'createdAt' || name === 'updatedAt') {
        return formatTime(row[name]);
      }
      return name === 'id' ? String(row.id) : say(authorLabel(row[name]));
    },
  };
}

function fieldColumn({ title, log }: Resource, [name, field]: NamedField): Column {
  const column = { name, label: field.label, sortable: log ? name === 'at' : isSortable(field) };
  if (name === title) {
    return { ...column, text: (row) => row.displayName };
  }
  return {
    ...column,
    numeric: rendererOf(field).numeric,
    text: (row, say) => plainText(cellOf(row, name, field), say),
    display: (row) => <FieldValue cell={cellOf(row, name, field)} />,
  };
}

/** The manifest's columns, then the other fields and the stamps for the user to switch on. */
export function generatedColumns(resource: Resource, viewer: Viewer): Column[] {
  const declared = resource.list.columns;
  const stamps = resource.log ? [] : STAMPS;
  const candidates = [
    ...listedFields(resource, viewer).map((field) => fieldColumn(resource, field)),
    ...stamps.filter((name) => name !== 'id' || declared.includes(name)).map(stampColumn),
  ].map((column) => ({ ...column, optional: !declared.includes(column.name) }));
  return [
    ...declared.flatMap((name) => candidates.filter((column) => column.name === name)),
    ...candidates.filter(({ optional }) => optional),
  ];
}

// What the two calls of a resource that can be imported take and give.
import { parameter } from './parameters';
import { ID, listOf, objectOf, orNull, TEXT, type Schema } from './schemas';

const PLACE = { sheet: TEXT, row: ID };

function option(description: string): Schema {
  return { type: 'boolean', default: false, description };
}

export const LANGUAGE = parameter(
  'language',
  { enum: ['zh', 'en'], default: 'zh' },
  'Of the headings and hints',
);

export const WORKBOOK = objectOf({ name: TEXT, base64: { ...TEXT, contentEncoding: 'base64' } });

export const IMPORT_FORM = objectOf(
  {
    file: { contentMediaType: 'application/octet-stream', description: 'The spreadsheet' },
    preview: option('Tell what would happen, and change nothing'),
    addOnly: option('Leave the records that exist as they are'),
  },
  ['file'],
);

export const IMPORT_RESULT = objectOf({
  rows: listOf(
    objectOf({
      ...PLACE,
      title: TEXT,
      outcome: { enum: ['added', 'updated', 'unchanged', 'kept'] },
      filled: { type: 'integer', minimum: 0, description: 'How many empty values get one' },
      replaced: listOf(objectOf({ column: TEXT, from: TEXT, to: TEXT })),
    }),
  ),
  problems: listOf(objectOf({ ...PLACE, column: TEXT, message: TEXT })),
  unread: listOf(
    objectOf({
      heading: TEXT,
      reason: { enum: ['unknown', 'repeated', 'computed', 'unsupported'] },
    }),
  ),
  skipped: listOf(objectOf({ ...PLACE, row: orNull(ID) })),
  handout: {
    ...listOf(listOf(TEXT)),
    description: 'What new records came with, such as passwords, under a row of headings',
  },
});

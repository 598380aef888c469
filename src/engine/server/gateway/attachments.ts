// The files that rows hold: which may be attached, and the record of which are.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import sanitizeHtml from 'sanitize-html';
import { LINK_SCHEMES, PROSE_ATTRIBUTES, PROSE_TAGS, type Label } from '@/config';
import {
  fileProblem,
  filesIn,
  holdsFiles,
  PICTURE,
  type FileField,
  type RichTextField,
} from '../../core/fileFields';
import { parseField } from '../../core/parse';
import { applies } from '../../core/record';
import { fieldEntries, type Resource, type Values } from '../../core/resource';
import { FILE_CALLS, isFileKey, type StoredFile } from '../../core/wire';
import { attachment, idArray, inBatches, resources } from '../database';
import { findUpload, toFile } from '../files/uploads';
import { Code, Refusal } from '../refusal';
import { may, type Context } from './context';
import { readMany } from './read';
import type { Draft } from './references';

/** The key in a picture's address. Its host and its pass are dropped. */
function keyAt(address: string = ''): string | undefined {
  const key = address.split('?')[0]?.split(FILE_CALLS.content)[1];
  return isFileKey(key) ? key : undefined;
}

function localPicture(
  tagName: string,
  { src, alt = '' }: sanitizeHtml.Attributes,
): sanitizeHtml.Tag {
  const key = keyAt(src);
  return { tagName, attribs: key ? { src: FILE_CALLS.content + key, alt } : {} };
}

/** The editor lays out every place that a cell spans, so an absurd span would hang it. */
function modestCell(tagName: string, given: sanitizeHtml.Attributes): sanitizeHtml.Tag {
  const spans = Object.entries(given).filter(([, span]) => /^[1-9]\d{0,2}$/.test(span));
  return { tagName, attribs: Object.fromEntries(spans) };
}

/** Formatting, tables, links and our own pictures. Null if nothing is left to read or see. */
function sanitise(field: RichTextField, html: string): string | null {
  const clean = sanitizeHtml(html, {
    allowedTags: [...PROSE_TAGS, ...(field.public ? ['img'] : [])],
    allowedAttributes: PROSE_ATTRIBUTES,
    allowedSchemes: LINK_SCHEMES,
    allowProtocolRelative: false,
    nestingLimit: 20,
    transformTags: {
      h1: 'h2',
      a: sanitizeHtml.simpleTransform('a', { target: '_blank', rel: 'noopener noreferrer' }),
      img: localPicture,
      td: modestCell,
      th: modestCell,
    },
    exclusiveFilter: ({ tag, attribs }) => tag === 'img' && !attribs.src,
  });
  return clean.replace(/<(?!img)[^>]*>/g, '').trim() ? clean : null;
}

/** The keys of the pictures in sanitised HTML. */
function picturesIn(html: string): string[] {
  return [...html.matchAll(/<img src="([^"]+)"/g)].flatMap(([, address]) => keyAt(address) ?? []);
}

const NOT_UPLOADED: Label = [
  '文件不是您上传的，或已过期，请重新上传',
  'The file is not your upload, or has expired. Upload it again',
];

function attachingFields({ fields }: Resource): [string, FileField | RichTextField][] {
  return fieldEntries(fields, (field) => holdsFiles(field) || field.kind === 'richText');
}

function keysIn(value: unknown): string[] {
  return typeof value === 'string'
    ? picturesIn(value)
    : filesIn(value).flatMap(({ key, thumbnail }) => (thumbnail ? [key, thumbnail.key] : key));
}

/** Who attaches a file, and where. */
interface Attaching {
  readonly context: Context;
  readonly resource: Resource;
  readonly isPublic: boolean;
}

/** A copy may share its original's files, but never make a private one public. */
async function isCopiedFile(
  { context, resource, isPublic }: Attaching,
  key: string,
): Promise<boolean> {
  const { copy } = resource.partOf ? resources.named(resource.partOf.resource) : resource;
  const alike = and(eq(attachment.resource, resource.name), eq(attachment.public, isPublic));
  return Boolean(copy) && (await isOnReadableRow(context, key, alike));
}

/** The stored facts of an upload, which must be the caller's or copied. The system may attach anyone's. */
async function checkedUpload(
  attaching: Attaching,
  field: FileField,
  key: string,
): Promise<StoredFile> {
  const { db, principal } = attaching.context;
  const found = await findUpload(db, key);
  const isOwn = (principal.accountId ?? found?.accountId) === found?.accountId;
  if (!found || !(isOwn || (await isCopiedFile(attaching, key)))) {
    throw new Refusal(Code.invalid, NOT_UPLOADED);
  }
  const problem = fileProblem(field, found);
  if (problem) {
    throw new Refusal(Code.invalid, problem);
  }
  return toFile(found);
}

async function newFile(
  attaching: Attaching,
  field: FileField,
  given: StoredFile,
): Promise<StoredFile> {
  const { key, duration, thumbnail } = given;
  return {
    ...(await checkedUpload(attaching, field, key)),
    ...(duration ? { duration } : {}),
    ...(thumbnail && { thumbnail: await checkedUpload(attaching, PICTURE, thumbnail.key) }),
  };
}

async function checkedFiles(
  attaching: Attaching,
  field: FileField,
  value: unknown,
  had: unknown,
): Promise<unknown> {
  const checked = new Map<string, StoredFile>();
  for (const given of filesIn(value)) {
    const kept = filesIn(had).find(({ key }) => key === given.key);
    checked.set(given.key, kept ?? (await newFile(attaching, field, given)));
  }
  return field.kind === 'files' ? [...checked.values()] : [...checked.values()][0];
}

async function checkedText(
  attaching: Attaching,
  field: RichTextField,
  value: unknown,
  had: unknown,
): Promise<unknown> {
  const html = sanitise(field, value as string);
  const kept = keysIn(had);
  for (const key of new Set(keysIn(html).filter((one) => !kept.includes(one)))) {
    await checkedUpload(attaching, PICTURE, key);
  }
  return html;
}

/** Puts the real facts on each draft's files and sanitises its rich text, or notes the problem. */
export async function checkAttachments(
  context: Context,
  resource: Resource,
  drafts: readonly Draft[],
): Promise<void> {
  for (const [name, field] of attachingFields(resource)) {
    const attaching = { context, resource, isPublic: field.public ?? false };
    for (const { values, before, problems } of drafts) {
      // A malformed value is skipped here. Validation reports it.
      const { value } = parseField(field, values[name]);
      if (!value || !applies(field, values) || value === before?.[name]) {
        continue;
      }
      try {
        values[name] = await (holdsFiles(field)
          ? checkedFiles(attaching, field, value, before?.[name])
          : checkedText(attaching, field, value, before?.[name]));
      } catch (error) {
        if (!(error instanceof Refusal)) {
          throw error;
        }
        problems[name] = error.reason;
      }
    }
  }
}

/** Detaches the rows' files. The sweep deletes them unless a row attaches them again. */
export async function releaseFiles(
  { db }: Context,
  resource: Resource,
  rows: readonly (Values & { readonly id: number })[],
): Promise<void> {
  if (attachingFields(resource).length > 0) {
    const ofRows = sql`${attachment.rowId} = any(${idArray(rows.map(({ id }) => id))})`;
    await db.delete(attachment).where(and(eq(attachment.resource, resource.name), ofRows));
  }
}

/** Attaches the files of new rows. That keeps them from the sweep, and publishes the public ones. */
export async function holdFirstFiles(
  context: Context,
  resource: Resource,
  rows: readonly (Values & { readonly id: number })[],
): Promise<void> {
  const held = attachingFields(resource).flatMap(([name, field]) =>
    rows.flatMap((row) =>
      keysIn(row[name]).map((key) => ({
        key,
        resource: resource.name,
        rowId: row.id,
        public: field.public ?? false,
      })),
    ),
  );
  for (const batch of inBatches(held)) {
    await context.db.insert(attachment).values(batch);
  }
}

/** As `holdFirstFiles`, in place of those that the rows held before. */
export async function holdFiles(
  context: Context,
  resource: Resource,
  rows: readonly (Values & { readonly id: number })[],
): Promise<void> {
  await releaseFiles(context, resource, rows);
  await holdFirstFiles(context, resource, rows);
}

/** Whether a row that the principal may read holds the file. */
export async function isOnReadableRow(
  context: Context,
  key: string,
  among?: SQL,
): Promise<boolean> {
  const holding = and(eq(attachment.key, key), among);
  for (const holder of await context.db.select().from(attachment).where(holding)) {
    const resource = resources.named(holder.resource);
    const rows = may(context, 'read', resource)
      ? await readMany(context, resource, [holder.rowId])
      : [];
    if (rows.length > 0) {
      return true;
    }
  }
  return false;
}

export function holdSameFiles(resource: Resource, one: Values, other: Values): boolean {
  return attachingFields(resource).every(
    ([name]) => keysIn(one[name]).join() === keysIn(other[name]).join(),
  );
}

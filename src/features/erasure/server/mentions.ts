// Finds the child's name and numbers in texts that people typed (notes, messages, file names), and
// replaces them with asterisks.
import { and, eq, inArray, isNull, lte, or, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { isPlainObject } from '@/engine/core/parse';
import { pathTo } from '@/engine/core/paths';
import { sameValue } from '@/engine/core/record';
import type { Resource, Row } from '@/engine/core/resource';
import { audit, columnOf, hasId, tableOf } from '@/engine/server/database';
import {
  lockRows,
  readableScope,
  readAll,
  readLocked,
  record,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { rosterImport, type Move } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { delivery } from '@/resources/delivery';
import { message } from '@/resources/message';
import { notice } from '@/resources/notice';
import { supervision } from '@/resources/supervision';
import { warning } from '@/resources/warning';
import {
  deletedIds,
  deletedValues,
  entriesOfRows,
  overwrite,
  rewriteEntries,
  rewriteTrail,
} from './auditTrail';
import { distinct, type Past } from './child';

const GAP = '***';

/** Keys of a supervision's steps that hold no typed words. A doctor may share the child's name. */
const UNTYPED = ['action', 'by', 'at'];

type Redact = <Value>(value: Value) => Value;

function escapeRegExp(word: string): string {
  return word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Takes `words` out of a text, or of the texts in an object. A longer name in `spared` stays whole. */
export function redactor(words: readonly string[], spared: readonly string[]): Redact {
  const longestFirst = [...words, ...spared].sort((one, other) => other.length - one.length);
  const pattern = new RegExp(longestFirst.map(escapeRegExp).join('|'), 'g');
  function redact(value: unknown): unknown {
    if (typeof value === 'string') {
      return value.replace(pattern, (found) => (words.includes(found) ? GAP : found));
    }
    if (Array.isArray(value)) {
      return value.map(redact);
    }
    return isPlainObject(value)
      ? Object.fromEntries(
          Object.entries(value).map(([key, part]) => [
            key,
            UNTYPED.includes(key) ? part : redact(part),
          ]),
        )
      : value;
  }
  return redact as Redact;
}

interface Search {
  readonly context: Context;
  readonly words: readonly string[];
  readonly redact: Redact;
}

function mentioning(text: SQLWrapper, words: readonly string[]): SQL | undefined {
  return or(...words.map((word) => sql`strpos((${text})::text, ${word}) > 0`));
}

/** The rows whose fields mention the child, or once did. */
function everMentioning(
  resource: Resource,
  fields: readonly string[],
  words: readonly string[],
): SQL | undefined {
  const now = fields.map((name) => mentioning(columnOf(resource, name), words));
  const logged = fields.map((name) => mentioning(sql`${audit.changes} -> ${name}::text`, words));
  const entries = and(eq(audit.resource, resource.name), eq(audit.rowId, columnOf(resource, 'id')));
  return or(...now, sql`exists (select from ${audit} where ${and(entries, or(...logged))})`);
}

/** Redacts the fields of those rows, and gives the rows as they were. */
async function redactRows(
  { context, words, redact }: Search,
  resource: Resource,
  fields: readonly string[],
  where: SQL | undefined,
): Promise<Row[]> {
  const system = unrestricted(context);
  const mentioned = and(where, everMentioning(resource, fields, words));
  const rows = await readLocked(system, resource, mentioned);
  for (const row of rows) {
    const texts = Object.fromEntries(fields.map((name) => [name, redact(row[name])]));
    if (fields.some((name) => !sameValue(texts[name], row[name]))) {
      await overwrite(system, resource, [row], texts, 'redact');
    } else {
      await record(system, resource, 'redact', [{ rowId: row.id }]);
    }
  }
  await rewriteTrail(system, resource, distinct(rows, 'id'), fields, redact);
  return rows;
}

/** As `redactRows`, for deleted rows, whose texts are still in the log. Gives their ids. */
async function redactDeleted(
  { context, words, redact }: Search,
  resource: Resource,
  fields: readonly string[],
  where: SQL | undefined,
): Promise<number[]> {
  const mentioned = and(where, everMentioning(resource, fields, words));
  const ids = await deletedIds(context, resource, mentioned);
  await rewriteTrail(context, resource, ids, fields, redact);
  return ids;
}

/** An import that moved schoolmates elsewhere. Their old notes stay in its record and in the log. */
interface Transfer {
  readonly id: number;
  readonly moves: readonly Move[];
  /** The moves out of the child's models, and the moved children's names. */
  readonly leavers: readonly Move[];
  readonly names: readonly string[];
}

/** The imports whose records mention the child. */
async function lockTransfers({ db }: Context, { modelIds, words }: Past): Promise<Transfer[]> {
  const entries = await db
    .select({ id: rosterImport.id, moves: rosterImport.moves })
    .from(rosterImport)
    .where(mentioning(rosterImport.moves, words))
    .for('no key update');
  return entries.flatMap((entry) => {
    const leavers = entry.moves.filter(({ before }) => modelIds.includes(Number(before.modelId)));
    const names = leavers.flatMap(({ before }) => before.name ?? []).map(String);
    return leavers.length > 0 ? { ...entry, leavers, names } : [];
  });
}

async function redactTransfers(
  { context, redact }: Search,
  transfers: readonly Transfer[],
): Promise<void> {
  const { db } = context;
  for (const { id, moves, leavers } of transfers) {
    const thisImport = eq(rosterImport.id, id);
    const redacted = moves.map((move) =>
      leavers.includes(move)
        ? { ...move, before: { ...move.before, note: redact(move.before.note) } }
        : move,
    );
    await db.update(rosterImport).set({ moves: redacted }).where(thisImport);
    // What was written since is the new school's, and may be beyond the admin's scope.
    const movedAt = db.select({ at: rosterImport.createdAt }).from(rosterImport).where(thisImport);
    const earlier = and(
      entriesOfRows(caseResource, distinct(leavers, 'caseId')),
      lte(audit.at, movedAt),
    );
    await rewriteEntries(context, earlier, ['note'], redact);
  }
}

const CASE_TEXTS = ['note', 'rejectReason', 'answers'];
const WORDING = ['title', 'body'];
const NOTICE_WORDING = [...WORDING, 'titleEn', 'bodyEn'];

async function redactSupervisions(search: Search, modelIds: number[]): Promise<void> {
  const ofModels = hasId(supervision, modelIds, 'modelId');
  const rows = await redactRows(search, supervision, ['trail'], ofModels);
  const links = rows.map((row) => pathTo(supervision, 'show', row));
  await redactRows(search, notice, NOTICE_WORDING, inArray(columnOf(notice, 'link'), links));
}

/** A notice outlives its message, and can then be found only through the message's recipients. */
async function redactDeletedMessages(search: Search, where: SQL | undefined): Promise<void> {
  const ids = await redactDeleted(search, message, WORDING, where);
  if (ids.length > 0) {
    const copies = hasId(delivery, ids, 'messageId');
    const readers = await deletedValues<number>(search.context, delivery, 'accountId', copies);
    const typed = and(hasId(notice, readers, 'accountId'), isNull(columnOf(notice, 'link')));
    await redactRows(search, notice, NOTICE_WORDING, typed);
  }
}

/**
 * The messages in scope to or from the child's schools and hospitals, and each recipient's copy.
 */
async function redactMessages(search: Search, past: Past): Promise<void> {
  const near = and(
    readableScope(message, search.context.principal),
    or(
      hasId(message, past.modelIds, 'modelId'),
      hasId(message, past.schoolIds, 'schoolId'),
      hasId(message, past.hospitalIds, 'hospitalId'),
      hasId(message, past.hospitalIds, 'ownerId'),
    ),
  );
  await redactDeletedMessages(search, near);
  const rows = await redactRows(search, message, WORDING, near);
  const copies = hasId(delivery, distinct(rows, 'id'), 'messageId');
  const asSent = (resource: Resource): SQL =>
    sql.join(
      ['accountId', ...WORDING].map((name) => columnOf(resource, name)),
      sql`, `,
    );
  const sent = sql`(${asSent(notice)}) in (select ${asSent(delivery)} from ${tableOf(delivery)} where ${copies})`;
  await redactRows(search, notice, NOTICE_WORDING, sent);
  await redactRows(search, delivery, WORDING, copies);
}

async function redactFileNames({ context, words, redact }: Search, ids: number[]): Promise<void> {
  const { id, modelId, fileName } = rosterImport;
  const named = and(inArray(modelId, ids), mentioning(fileName, words));
  for (const entry of await context.db.select({ id, fileName }).from(rosterImport).where(named)) {
    await context.db
      .update(rosterImport)
      .set({ fileName: redact(entry.fileName) })
      .where(eq(id, entry.id));
  }
}

/** Call it before any case is written, to avoid a deadlock: see `keepingCensus`. */
export async function lockMentioningCases(
  context: Context,
  { modelIds, words }: Past,
): Promise<void> {
  if (words.length > 0) {
    const schoolmates = hasId(caseResource, modelIds, 'modelId');
    const mentioned = everMentioning(caseResource, CASE_TEXTS, words);
    await lockRows(context, caseResource, and(schoolmates, mentioned));
  }
}

/** Call it once the cases are blank. */
export async function redactMentions(context: Context, past: Past): Promise<void> {
  const { modelIds, words } = past;
  if (words.length === 0) {
    return;
  }
  const schoolmates = hasId(caseResource, modelIds, 'modelId');
  const alike = and(schoolmates, mentioning(columnOf(caseResource, 'name'), words));
  const transfers = await lockTransfers(context, past);
  const spared = [
    ...distinct(await readAll(unrestricted(context), caseResource, alike), 'name'),
    ...(await deletedValues<string>(context, caseResource, 'name', alike)),
    ...transfers.flatMap(({ names }) => names),
  ];
  const search = { context, words, redact: redactor(words, spared) };
  for (const redactIn of [redactRows, redactDeleted]) {
    await redactIn(search, caseResource, CASE_TEXTS, schoolmates);
    await redactIn(search, warning, ['note'], hasId(warning, modelIds, 'modelId'));
  }
  await redactSupervisions(search, modelIds);
  await redactMessages(search, past);
  await redactFileNames(search, modelIds);
  await redactTransfers(search, transfers);
}

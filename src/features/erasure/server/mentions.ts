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
import { redactSetAside } from '@/features/children/server';
import { caseColumn, formerIdentity, rosterImport, type Move } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { delivery } from '@/resources/delivery';
import { message } from '@/resources/message';
import { notice } from '@/resources/notice';
import { supervision } from '@/resources/supervision';
import { transfer } from '@/resources/transfer';
import { warning } from '@/resources/warning';
import {
  deletedIds,
  deletedValues,
  entriesOfRows,
  overwrite,
  rewriteEntries,
  rewriteTrail,
} from './auditTrail';
import type { Past } from './child';
import { distinct } from './records';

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
interface Departures {
  readonly id: number;
  readonly moves: readonly Move[];
  /** The moves out of the child's models. */
  readonly leavers: readonly Move[];
}

/** The imports whose records mention the child. */
async function lockDepartures({ db }: Context, { modelIds, words }: Past): Promise<Departures[]> {
  const entries = await db
    .select({ id: rosterImport.id, moves: rosterImport.moves })
    .from(rosterImport)
    .where(mentioning(rosterImport.moves, words))
    .for('no key update');
  return entries.flatMap((entry) => {
    const leavers = entry.moves.filter(({ before }) => modelIds.includes(Number(before.modelId)));
    return leavers.length > 0 ? { ...entry, leavers } : [];
  });
}

async function redactDepartures(
  { context, redact }: Search,
  departures: readonly Departures[],
): Promise<void> {
  const { db } = context;
  for (const { id, moves, leavers } of departures) {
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
  await rewriteTrail(search.context, supervision, distinct(rows, 'id'), ['text'], search.redact);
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

/** The cases in the child's models, and those in scope that once were. */
function schoolmates({ db, principal }: Context, { modelIds }: Past): SQL | undefined {
  const left = db
    .select({ id: formerIdentity.caseId })
    .from(formerIdentity)
    .where(inArray(formerIdentity.modelId, modelIds));
  const cases = (where: SQL | undefined): SQL =>
    sql`select ${caseColumn('id')} from ${tableOf(caseResource)} where ${where}`;
  const here = cases(hasId(caseResource, modelIds, 'modelId'));
  const gone = cases(and(inArray(caseColumn('id'), left), readableScope(caseResource, principal)));
  return sql`${caseColumn('id')} = any(array(${here} union ${gone}))`;
}

/** The names of present and former schoolmates that hold one of the child's. */
async function longerNames(context: Context, { modelIds, words }: Past): Promise<string[]> {
  const alike = and(
    hasId(caseResource, modelIds, 'modelId'),
    mentioning(caseColumn('name'), words),
  );
  const { name, modelId } = formerIdentity;
  const formers = await context.db
    .select({ name })
    .from(formerIdentity)
    .where(and(inArray(modelId, modelIds), mentioning(name, words)));
  const present = await readAll(unrestricted(context), caseResource, alike);
  return distinct([...present, ...formers], 'name');
}

/** Call it before any case is written, to avoid a deadlock: see `keepingCensus`. */
export async function lockMentioningCases(context: Context, past: Past): Promise<void> {
  if (past.words.length > 0) {
    const mentioned = everMentioning(caseResource, CASE_TEXTS, past.words);
    await lockRows(context, caseResource, and(schoolmates(context, past), mentioned));
  }
}

/** Call it once the cases are blank. */
export async function redactMentions(context: Context, past: Past): Promise<void> {
  const { modelIds, words } = past;
  if (words.length === 0) {
    return;
  }
  const search = { context, words, redact: redactor(words, await longerNames(context, past)) };
  const inModels = (resource: Resource): SQL => hasId(resource, modelIds, 'modelId');
  await redactRows(search, caseResource, CASE_TEXTS, schoolmates(context, past));
  await redactDeleted(search, caseResource, CASE_TEXTS, inModels(caseResource));
  await redactSetAside(context, modelIds, CASE_TEXTS, search.redact);
  await redactRows(search, warning, ['note'], inModels(warning));
  await redactDeleted(search, warning, ['note'], inModels(warning));
  await redactRows(search, transfer, ['reason'], inModels(transfer));
  await redactSupervisions(search, modelIds);
  await redactMessages(search, past);
  await redactFileNames(search, modelIds);
  await redactDepartures(search, await lockDepartures(context, past));
}

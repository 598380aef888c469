// Texts that people typed about the child's models, in which they may have named the child.
import { and, eq, inArray, or, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { pathTo } from '../../manifest/paths';
import { sameValue } from '../../manifest/record';
import type { Resource, Row } from '../../manifest/resource';
import type { Case } from '../../protocol/programme';
import { delivery } from '../../resources/delivery';
import { diagnose } from '../../resources/diagnose';
import { message } from '../../resources/message';
import { notice } from '../../resources/notice';
import { supervision } from '../../resources/supervision';
import { warning } from '../../resources/warning';
import { audit, rosterImport } from '../database/systemTables';
import { columnOf, hasId, tableOf } from '../database/tables';
import { lockRows, readLocked, record, scopeOf, unrestricted, type Context } from '../gateway';
import { knownCases } from '../programme/placement';
import { valuesOf } from './child';
import { overwrite } from './overwrite';
import { redactionOf, type Redact } from './redaction';
import { rewriteTrail } from './trail';

interface Search {
  readonly context: Context;
  readonly words: readonly string[];
  readonly redact: Redact;
}

function quoting(text: SQLWrapper, words: readonly string[]): SQL | undefined {
  return or(...words.map((word) => sql`strpos((${text})::text, ${word}) > 0`));
}

/** The rows whose fields quote the child, or once did. */
function everQuoting(
  resource: Resource,
  fields: readonly string[],
  words: readonly string[],
): SQL | undefined {
  const now = fields.map((name) => quoting(columnOf(resource, name), words));
  const logged = fields.map((name) => quoting(sql`${audit.changes} -> ${name}::text`, words));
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
  const own = unrestricted(context);
  const rows = await readLocked(own, resource, and(where, everQuoting(resource, fields, words)));
  for (const row of rows) {
    const texts = Object.fromEntries(fields.map((name) => [name, redact(row[name])]));
    if (fields.some((name) => !sameValue(texts[name], row[name]))) {
      await overwrite(own, resource, [row], texts, 'redact');
    } else {
      await record(own, resource, 'redact', [{ rowId: row.id }]);
    }
  }
  await rewriteTrail(own, resource, valuesOf(rows, 'id'), fields, redact);
  return rows;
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

/** The admin's messages to or from where the child was seen, with each recipient's copy. */
async function redactMessages(search: Search, cases: readonly Case[]): Promise<void> {
  const near = or(
    hasId(message, valuesOf(cases, 'modelId'), 'modelId'),
    hasId(message, valuesOf(cases, 'schoolId'), 'schoolId'),
    hasId(message, valuesOf(cases, 'hospitalId'), 'hospitalId'),
    hasId(message, valuesOf(cases, 'hospitalId'), 'ownerId'),
  );
  const inScope = scopeOf(message, search.context.principal);
  const rows = await redactRows(search, message, WORDING, and(inScope, near));
  const copies = hasId(delivery, valuesOf(rows, 'id'), 'messageId');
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
  const named = and(inArray(modelId, ids), quoting(fileName, words));
  for (const entry of await context.db.select({ id, fileName }).from(rosterImport).where(named)) {
    await context.db
      .update(rosterImport)
      .set({ fileName: redact(entry.fileName) })
      .where(eq(id, entry.id));
  }
}

/** Call it before any case is written, for the reason that `keepingCensus` gives. */
export async function lockQuotingCases(
  context: Context,
  cases: readonly Case[],
  words: readonly string[],
): Promise<void> {
  if (words.length > 0) {
    const schoolmates = hasId(diagnose, valuesOf(cases, 'modelId'), 'modelId');
    await lockRows(context, diagnose, and(schoolmates, everQuoting(diagnose, CASE_TEXTS, words)));
  }
}

/** Call it once the cases are blank. `words` are the names and numbers that they had. */
export async function redactQuotes(
  context: Context,
  cases: readonly Case[],
  words: readonly string[],
): Promise<void> {
  if (words.length === 0) {
    return;
  }
  const modelIds = valuesOf(cases, 'modelId');
  const schoolmates = hasId(diagnose, modelIds, 'modelId');
  const alike = and(schoolmates, quoting(columnOf(diagnose, 'name'), words));
  const spared = valuesOf(await knownCases(context.db, alike), 'name');
  const search = { context, words, redact: redactionOf(words, spared) };
  await redactRows(search, diagnose, CASE_TEXTS, schoolmates);
  await redactRows(search, warning, ['note'], hasId(warning, modelIds, 'modelId'));
  await redactSupervisions(search, modelIds);
  await redactMessages(search, cases);
  await redactFileNames(search, modelIds);
}

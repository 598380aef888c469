// Texts that people typed about the child's models, in which they may have named the child.
import { and, eq, inArray, isNull, or, sql, type SQL } from 'drizzle-orm';
import { pathTo } from '../../../engine/core/paths';
import type { Resource } from '../../../engine/core/resource';
import { columnOf, hasId, tableOf } from '../../../engine/server/database/tables';
import { lockRows, scopeOf, type Context } from '../../../engine/server/gateway';
import { caseResource } from '../../../resources/case';
import { delivery } from '../../../resources/delivery';
import { message } from '../../../resources/message';
import { notice } from '../../../resources/notice';
import { supervision } from '../../../resources/supervision';
import { warning } from '../../../resources/warning';
import { knownCases } from '../../visits/server/placement';
import { rosterImport } from '../../visits/server/tables';
import { valuesOf } from './child';
import { deletedValues } from './deleted';
import type { Past } from './past';
import { redactionOf } from './redaction';
import { everQuoting, quoting, redactDeleted, redactRows, type Search } from './search';
import { redactTransfers, transfersFrom } from './transfers';

const CASE_TEXTS = ['note', 'rejectReason', 'answers'];
const WORDING = ['title', 'body'];
const NOTICE_WORDING = [...WORDING, 'titleEn', 'bodyEn'];

async function redactSupervisions(search: Search, modelIds: number[]): Promise<void> {
  const ofModels = hasId(supervision, modelIds, 'modelId');
  const rows = await redactRows(search, supervision, ['trail'], ofModels);
  const links = rows.map((row) => pathTo(supervision, 'show', row));
  await redactRows(search, notice, NOTICE_WORDING, inArray(columnOf(notice, 'link'), links));
}

/** A notice outlives its message, and is then known only by who got the message. */
async function redactDeletedMessages(search: Search, where: SQL | undefined): Promise<void> {
  const ids = await redactDeleted(search, message, WORDING, where);
  if (ids.length > 0) {
    const copies = hasId(delivery, ids, 'messageId');
    const readers = await deletedValues<number>(search.context, delivery, 'accountId', copies);
    const typed = and(hasId(notice, readers, 'accountId'), isNull(columnOf(notice, 'link')));
    await redactRows(search, notice, NOTICE_WORDING, typed);
  }
}

/** The admin's messages to or from where the child was seen, with each recipient's copy. */
async function redactMessages(search: Search, past: Past): Promise<void> {
  const near = and(
    scopeOf(message, search.context.principal),
    or(
      hasId(message, past.modelIds, 'modelId'),
      hasId(message, past.schoolIds, 'schoolId'),
      hasId(message, past.hospitalIds, 'hospitalId'),
      hasId(message, past.hospitalIds, 'ownerId'),
    ),
  );
  await redactDeletedMessages(search, near);
  const rows = await redactRows(search, message, WORDING, near);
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
export async function lockQuotingCases(context: Context, { modelIds, words }: Past): Promise<void> {
  if (words.length > 0) {
    const schoolmates = hasId(caseResource, modelIds, 'modelId');
    await lockRows(
      context,
      caseResource,
      and(schoolmates, everQuoting(caseResource, CASE_TEXTS, words)),
    );
  }
}

/** Call it once the cases are blank. */
export async function redactQuotes(context: Context, past: Past): Promise<void> {
  const { modelIds, words } = past;
  if (words.length === 0) {
    return;
  }
  const schoolmates = hasId(caseResource, modelIds, 'modelId');
  const alike = and(schoolmates, quoting(columnOf(caseResource, 'name'), words));
  const transfers = await transfersFrom(context, past);
  const spared = [
    ...valuesOf(await knownCases(context.db, alike), 'name'),
    ...(await deletedValues<string>(context, caseResource, 'name', alike)),
    ...transfers.flatMap(({ names }) => names),
  ];
  const search = { context, words, redact: redactionOf(words, spared) };
  for (const redactIn of [redactRows, redactDeleted]) {
    await redactIn(search, caseResource, CASE_TEXTS, schoolmates);
    await redactIn(search, warning, ['note'], hasId(warning, modelIds, 'modelId'));
  }
  await redactSupervisions(search, modelIds);
  await redactMessages(search, past);
  await redactFileNames(search, modelIds);
  await redactTransfers(search, transfers);
}

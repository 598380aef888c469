// Removes the child's photos, and what other features copied from their cases.
import { and, eq, inArray, isNull, not, or, sql, type SQL } from 'drizzle-orm';
import { idsOf } from '@/config';
import { filesIn } from '@/engine/core/fileFields';
import { columnOf, hasId, tableOf, upload } from '@/engine/server/database';
import { isLoose } from '@/engine/server/files/uploads';
import { readableScope, readAll, unrestricted, type Context } from '@/engine/server/gateway';
import { isOnReadableRow } from '@/engine/server/gateway/attachments';
import { eraseResponses } from '@/features/consent/server';
import { reportLink } from '@/features/families/server';
import { changeDeliveries, givenUp, isOpen } from '@/features/messages/server';
import { supervisionSample } from '@/features/supervision/server';
import { forgetTransfers } from '@/features/transfers/server';
import { caseColumn, rosterImport, type Move } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { consentResponse } from '@/resources/consentResponse';
import { delivery } from '@/resources/delivery';
import { referral } from '@/resources/referral';
import { supervision } from '@/resources/supervision';
import { transfer } from '@/resources/transfer';
import { deletedIds, rewriteTrail } from './auditTrail';
import { BLANKS, IDENTITY } from './blanks';
import type { Past } from './child';
import { distinct } from './records';

/**
 * Storage has no transactions, so this only marks the uploads as long unused. They are deleted
 * after the commit, or by the hourly sweep if that fails. `held` are values of the photos field.
 * Gives how many pictures stay because another row that the admin may read has them.
 */
export async function abandonPhotos(context: Context, held: readonly unknown[]): Promise<number> {
  const { db } = context;
  const keys = held
    .flatMap(filesIn)
    .flatMap(({ key, thumbnail }) => (thumbnail ? [key, thumbnail.key] : key));
  const hashes = db.select({ hash: upload.hash }).from(upload).where(inArray(upload.key, keys));
  // The same picture may have been sent again, and never saved.
  const samePicture = inArray(upload.hash, hashes);
  await db
    .update(upload)
    .set({ name: '', createdAt: new Date(0) })
    .where(and(samePicture, isLoose(db)));
  const kept = await db
    .select({ key: upload.key, hash: upload.hash })
    .from(upload)
    .where(and(samePicture, not(isLoose(db))));
  const seen = new Set<string>();
  for (const { key, hash } of kept) {
    if (await isOnReadableRow(context, key)) {
      seen.add(hash);
    }
  }
  return seen.size;
}

/** The cases that stay. Only those of their copies that name the child are blanked. */
function stayingIds({ cases, departedIds }: Past): number[] {
  return [...cases.handedOverIds, ...departedIds];
}

/**
 * Both charts stay, and so does kappa. A child not yet re-examined is marked absent, since nobody
 * can call them now.
 */
async function blankSamples(context: Context, past: Past): Promise<void> {
  const { db, principal } = context;
  const { caseId, supervisionId, child, teeth, absence } = supervisionSample;
  const inScope = db
    .select({ id: columnOf(supervision, 'id') })
    .from(tableOf(supervision))
    .where(readableScope(supervision, principal));
  const named = and(
    inArray(caseId, stayingIds(past)),
    inArray(sql`${child} ->> 'name'`, past.names),
    inArray(supervisionId, inScope),
  );
  const samples = await db
    .update(supervisionSample)
    .set({ child: sql`${child} || ${JSON.stringify(IDENTITY)}::jsonb` })
    .where(or(inArray(caseId, past.cases.ids), named))
    .returning({ supervisionId, caseId });
  // The answer to a supervisor's save names the child, and is logged under the supervision.
  await rewriteTrail(context, supervision, distinct(samples, 'supervisionId'), []);
  await db
    .update(supervisionSample)
    .set({ absence: 'other' })
    .where(and(inArray(caseId, distinct(samples, 'caseId')), isNull(teeth), isNull(absence)));
}

/** A move stays in its import's count, but loses the values that undoing it would put back. */
async function blankMoves({ db }: Context, past: Past): Promise<void> {
  const { id, modelId, moves } = rosterImport;
  const staying = stayingIds(past);
  const telling = [...past.words, ...distinct(past.records, 'birthDate')];
  const holds = (caseId: number): SQL => sql`${moves} @> ${JSON.stringify([{ caseId }])}::jsonb`;
  const entries = await db
    .select({ id, modelId, moves })
    .from(rosterImport)
    .where(or(sql`false`, ...[...past.cases.ids, ...staying].map(holds)))
    .for('no key update');
  for (const entry of entries) {
    const isOfChild = ({ caseId, childId = 0, before }: Move): boolean =>
      past.cases.ids.includes(caseId) ||
      (staying.includes(caseId) &&
        past.modelIds.includes(entry.modelId) &&
        (past.childIds.includes(childId) ||
          Object.values(before).some((value) => telling.includes(value as string))));
    const blanked = entry.moves.map((move) =>
      isOfChild(move) ? { caseId: move.caseId, before: { modelId: move.before.modelId } } : move,
    );
    await db.update(rosterImport).set({ moves: blanked }).where(eq(id, entry.id));
  }
}

async function blankDeliveries({ db, principal }: Context, past: Past): Promise<void> {
  const named = and(
    inArray(columnOf(delivery, 'name'), past.names),
    or(
      hasId(delivery, past.cases.handedOverIds, 'caseId'),
      and(hasId(delivery, past.departedIds, 'caseId'), readableScope(delivery, principal)),
    ),
  );
  const ofChild = or(hasId(delivery, past.cases.ids, 'caseId'), named);
  await changeDeliveries(db, and(ofChild, isOpen), givenUp('noCase'));
  await changeDeliveries(db, ofChild, BLANKS.delivery);
}

/** Each side of a transfer has its own row, so the admin's may be about a case beyond their scope. */
function blankTransfers(context: Context, past: Past): Promise<void> {
  const ofChild = context.db
    .select({ id: caseColumn('id') })
    .from(tableOf(caseResource))
    .where(hasId(caseResource, past.childIds, 'childId'));
  const named = and(
    hasId(transfer, stayingIds(past), 'caseId'),
    inArray(columnOf(transfer, 'name'), past.names),
  );
  const ownSide = and(
    or(named, inArray(columnOf(transfer, 'caseId'), ofChild)),
    readableScope(transfer, context.principal),
  );
  return forgetTransfers(context, or(hasId(transfer, past.cases.ids, 'caseId'), ownSide));
}

/** A referral follows its case by itself. That leaves the kept answers to its actions, which quote it. */
async function forgetReferrals(context: Context, { cases }: Past): Promise<void> {
  const ofCases = hasId(referral, [...cases.ids, ...cases.handedOverIds], 'caseId');
  const rows = await readAll(unrestricted(context), referral, ofCases);
  const ids = [...idsOf(rows), ...(await deletedIds(context, referral, ofCases))];
  await rewriteTrail(context, referral, ids, []);
}

/** The copies of an erased case go even where the admin has no access. */
export async function eraseCopies(context: Context, past: Past): Promise<void> {
  await context.db.delete(reportLink).where(inArray(reportLink.caseId, past.cases.ids));
  const { ids: caseIds, handedOverIds } = past.cases;
  const responses = await eraseResponses(context, {
    caseIds,
    handedOverIds,
    records: past.records,
  });
  await rewriteTrail(context, consentResponse, responses, []);
  await blankSamples(context, past);
  await blankDeliveries(context, past);
  await blankMoves(context, past);
  await blankTransfers(context, past);
  await forgetReferrals(context, past);
}

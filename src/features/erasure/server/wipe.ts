// The erasure itself: blanks the child and their cases, and deletes their bookings and their past.
import { and, inArray, sql } from 'drizzle-orm';
import { groupedBy, idsOf } from '@/config';
import type { Resource, Values } from '@/engine/core/resource';
import { hasId, insertRows, reviseRows, tableOf } from '@/engine/server/database';
import { scrubSoon } from '@/engine/server/database/embedded/vacuum';
import { record, removeMany, WHOLE_LIST, type Context } from '@/engine/server/gateway';
import { releaseFiles } from '@/engine/server/gateway/attachments';
import { forgetChildren, forgetMerges } from '@/features/children/server';
import { eraseGuardians } from '@/features/clinic/server';
import { forgetLookups } from '@/features/families/server';
import { formerIdentity, notErased, rememberErased } from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { issuedCoupon } from '@/resources/issuedCoupon';
import type { Erased } from '../calls';
import {
  blankEarlierLife,
  entriesAbout,
  formerValues,
  overwrite,
  rewriteTrail,
} from './auditTrail';
import { BLANKS, LOGGED_LINKS } from './blanks';
import type { Child, Held, Past } from './child';
import { abandonPhotos, eraseCopies } from './copies';
import { lockMentioningCases, redactMentions } from './mentions';
import { distinct } from './records';

/**
 * The cases go to a blank child, so that no timeline ties them to records beyond the admin's scope.
 * They do so even if there are none, or the admin could tell.
 */
async function blankCases(context: Context, { cases }: Child, mark: Values): Promise<void> {
  const { name, edition } = context.principal;
  const blank = { ...BLANKS.child, erasedAt: mark.erasedAt };
  const preset = { edition, createdBy: name, updatedBy: name };
  for (const rows of groupedBy(cases, ({ childId }) => childId).values()) {
    const [childId] = await insertRows(context.db, tableOf(child), [blank], preset);
    await overwrite(context, caseResource, rows, { ...BLANKS.diagnose, ...mark, childId }, 'erase');
  }
  if (cases.length === 0) {
    await record(context, caseResource, 'erase', [{ ...WHOLE_LIST, after: mark }]);
  }
  await releaseFiles(context, caseResource, cases);
}

/** Takes the child out of the rows' log, and gives the photos that it showed them to have had. */
async function blankTrail(
  context: Context,
  resource: Resource,
  { ids, handedOverIds }: Held,
  blanks: Values,
  past: Past,
): Promise<unknown[]> {
  const logged = { ...blanks, ...LOGGED_LINKS };
  const entries = await entriesAbout(context, resource, ids);
  await rewriteTrail(context, resource, ids, Object.keys(logged));
  for (const id of handedOverIds) {
    entries.push(...(await blankEarlierLife(context, resource, id, logged, past)));
  }
  return formerValues(entries, 'photos');
}

async function eraseBookingsAndCoupons(context: Context, found: Child, past: Past): Promise<void> {
  const { bookings, coupons } = found;
  await removeMany(context, appoint, hasId(appoint, idsOf(bookings)));
  await blankTrail(context, appoint, past.bookings, BLANKS.appoint, past);
  await overwrite(context, issuedCoupon, coupons, BLANKS.issuedCoupon, 'erase');
  await rewriteTrail(context, issuedCoupon, idsOf(coupons), []);
  await eraseGuardians(context, past.records);
}

/** Deleting the bookings has just left former records too. */
async function deleteFormers({ db }: Context, past: Past): Promise<void> {
  const { id, childId, bookingId } = formerIdentity;
  await db.delete(formerIdentity).where(inArray(id, past.formerIds));
  await db
    .delete(formerIdentity)
    .where(and(inArray(childId, past.childIds), inArray(bookingId, past.bookings.ids)));
}

/** Blanks the children of whom no record is left, in scope or not, and gives their ids. */
async function blankChildren(context: Context, ids: number[], erasedAt: string): Promise<number[]> {
  const { rows } = await context.db.execute<{ id: number }>(sql`
    with recursive living (id) as (
      select child_id from ${tableOf(caseResource)}
        where ${and(hasId(caseResource, ids, 'childId'), notErased)}
      union select child_id from ${tableOf(appoint)} where ${hasId(appoint, ids, 'childId')}
      union select child_id from ${formerIdentity} where ${inArray(formerIdentity.childId, ids)}
      union select merged.id from ${tableOf(child)} as merged
        join living on merged.merged_into_id = living.id)
    select id from living`);
  const emptied = ids.filter((id) => !idsOf(rows).includes(id));
  if (emptied.length > 0) {
    const blanks = emptied.map((id) => ({ id, ...BLANKS.child, erasedAt }));
    await reviseRows(context.db, tableOf(child), blanks, context.principal.name);
    await rewriteTrail(context, child, emptied, Object.keys(BLANKS.child));
  }
  return emptied;
}

export async function wipe(
  context: Context,
  found: Child,
  past: Past,
  mark: Readonly<Record<'erasedAt' | 'erasureRequest', string>>,
): Promise<Omit<Erased, 'photosPending'>> {
  await lockMentioningCases(context, past);
  await blankCases(context, found, mark);
  // By now the log has every photo that the cases ever had, the last ones too.
  const photos = await blankTrail(context, caseResource, past.cases, BLANKS.diagnose, past);
  await eraseCopies(context, past);
  await eraseBookingsAndCoupons(context, found, past);
  await deleteFormers(context, past);
  await forgetMerges(context, found.ids, past.cases.ids);
  await forgetChildren(context, await blankChildren(context, found.ids, mark.erasedAt));
  const sharedPhotos = await abandonPhotos(context, photos);
  await redactMentions(context, past);
  await rememberErased(context.db, context.principal.edition, past.records);
  const numbers = ['idCard', 'documentNumber'] as const;
  for (const number of numbers.flatMap((name) => distinct(past.records, name))) {
    await forgetLookups(context, number);
  }
  await scrubSoon(context.db);
  return { cases: found.cases.length, sharedPhotos };
}

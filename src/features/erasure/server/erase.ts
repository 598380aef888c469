// The erasure itself: blanks the child's cases, and removes their photos and what other features
// copied from them.
import { and, inArray, isNull, not, sql } from 'drizzle-orm';
import { ERASED } from '@/dental/case';
import { references } from '@/engine/core/fields';
import { filesIn } from '@/engine/core/fileFields';
import type { Resource, Values, ValuesOf } from '@/engine/core/resource';
import { hasId, upload } from '@/engine/server/database';
import { isLoose } from '@/engine/server/files/uploads';
import { inTransaction, removeMany, type Context } from '@/engine/server/gateway';
import { isOnReadableRow, releaseFiles } from '@/engine/server/gateway/attachments';
import { accepted, Code, Refusal, refuseField } from '@/engine/server/refusal';
import { forgetLookups, reportLink } from '@/features/families/server';
import {
  changeDeliveries,
  givenUp,
  isOpen,
  takeTurnWithErasures,
} from '@/features/messages/server';
import { supervisionSample } from '@/features/supervision/server';
import { rosterImport } from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { delivery } from '@/resources/delivery';
import { issuedCoupon } from '@/resources/issuedCoupon';
import { supervision } from '@/resources/supervision';
import { REQUEST_FIELD, type Erased, type ErasureOrder } from '../calls';
import { entriesAbout, formerValues, overwrite, rewriteTrail } from './auditTrail';
import { distinct, lockChild, readPast, type Child, type Past } from './child';
import { lockMentioningCases, redactMentions } from './mentions';

type Blanks<R extends Resource> = Partial<Record<keyof ValuesOf<R>, unknown>>;

const [name] = ERASED;

/**
 * The class goes too, since a teacher could tell the child by it. No statistic reads these fields.
 */
const IDENTITY = {
  name,
  gender: null,
  birthDate: null,
  grade: null,
  className: null,
} as const;

/**
 * By resource name: what replaces each field that identifies the child. A test checks this against
 * the manifests. A booking is deleted whole, so its fields matter only for the log.
 */
export const BLANKS = {
  diagnose: {
    ...IDENTITY,
    idCard: null,
    guardianPhone: null,
    answers: {},
    photos: [],
    note: null,
    rejectReason: null,
  } satisfies Blanks<typeof caseResource>,
  appoint: { name, guardianPhone: null, note: null } satisfies Blanks<typeof appoint>,
  issuedCoupon: { phone: null } satisfies Blanks<typeof issuedCoupon>,
  delivery: { name, phone: null, title: name, body: name, detail: null } satisfies Blanks<
    typeof delivery
  >,
};

/**
 * Storage has no transactions, so this only marks the uploads as long unused. They are deleted
 * after the commit, or by the hourly sweep if that fails. `held` are values of the photos field.
 * Gives how many pictures stay because another row that the admin may read has them.
 */
async function abandonPhotos(context: Context, held: readonly unknown[]): Promise<number> {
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

/**
 * Both charts stay, and so does kappa. A child not yet re-examined is marked absent, since nobody
 * can call them now.
 */
async function blankSamples(context: Context, caseIds: number[]): Promise<void> {
  const { db } = context;
  const { caseId, supervisionId, child, teeth, absence } = supervisionSample;
  const drawn = inArray(caseId, caseIds);
  const samples = await db
    .update(supervisionSample)
    .set({ child: sql`${child} || ${JSON.stringify(IDENTITY)}::jsonb` })
    .where(drawn)
    .returning({ supervisionId });
  // The answer to a supervisor's save names the child, and is logged under the supervision.
  await rewriteTrail(context, supervision, distinct(samples, 'supervisionId'), []);
  await db
    .update(supervisionSample)
    .set({ absence: 'other' })
    .where(and(drawn, isNull(teeth), isNull(absence)));
}

/** The move stays in its import's count, but loses the values that undoing it would put back. */
async function blankMoves({ db }: Context, caseId: number): Promise<void> {
  const { moves } = rosterImport;
  const ofCase = JSON.stringify({ caseId });
  const blanked = sql`(
    select jsonb_agg(
      case when move @> ${ofCase}::jsonb
        then jsonb_set(move, '{before}', jsonb_build_object('modelId', move #> '{before,modelId}'))
        else move end
      order by place)
    from jsonb_array_elements(${moves}) with ordinality as each (move, place))`;
  await db
    .update(rosterImport)
    .set({ moves: blanked })
    .where(sql`${moves} @> ${`[${ofCase}]`}::jsonb`);
}

async function blankDeliveries({ db }: Context, caseIds: number[]): Promise<void> {
  const ofChild = hasId(delivery, caseIds, 'caseId');
  await changeDeliveries(db, and(ofChild, isOpen), givenUp('noCase'));
  await changeDeliveries(db, ofChild, BLANKS.delivery);
}

/** What other features copied from the cases goes too, even where the admin has no access. */
async function eraseCopies(context: Context, caseIds: number[]): Promise<void> {
  await context.db.delete(reportLink).where(inArray(reportLink.caseId, caseIds));
  await blankSamples(context, caseIds);
  await blankDeliveries(context, caseIds);
  for (const caseId of caseIds) {
    await blankMoves(context, caseId);
  }
}

const FIELDS = {
  caseIds: references(['个案', 'Cases'], 'diagnose', { required: true, max: 200 }),
  request: REQUEST_FIELD,
};

function refuseUnlessAsSeen({ cases }: Child, { caseIds }: ErasureOrder): void {
  if (cases.length !== caseIds.length || cases.some(({ id }) => !caseIds.includes(id))) {
    throw new Refusal(Code.conflict, [
      '该儿童的个案与所列的不符，未作任何删除。请重新核对',
      "The child's cases are not those listed, so nothing was erased. Check them again",
    ]);
  }
}

/** The request's reference stays on the case and in the log, so it must not identify the child. */
function refuseIfIdentifying(request: string, words: readonly string[]): void {
  if (words.some((word) => request.toUpperCase().includes(word.toUpperCase()))) {
    refuseField(FIELDS, 'request', [
      '不能含有儿童的姓名、身份证号或家长电话',
      "Must not hold the child's name, ID number or guardian's phone",
    ]);
  }
}

async function eraseBookingsAndCoupons(
  context: Context,
  child: Child,
  { bookingIds }: Past,
): Promise<void> {
  await removeMany(context, appoint, hasId(appoint, distinct(child.bookings, 'id')));
  await rewriteTrail(context, appoint, bookingIds, Object.keys(BLANKS.appoint));
  await overwrite(context, issuedCoupon, child.coupons, BLANKS.issuedCoupon, 'erase');
  await rewriteTrail(context, issuedCoupon, distinct(child.coupons, 'id'), []);
}

/** Erases the child of case `id` wherever the admin's scope reaches, in one transaction. */
export function erase(
  outer: Context,
  id: number,
  given: Values,
): Promise<Omit<Erased, 'photosPending'>> {
  return inTransaction(outer, async (context) => {
    const order = accepted(FIELDS, given) as unknown as ErasureOrder;
    await takeTurnWithErasures(context);
    const child = await lockChild(context, id, order.caseIds);
    const { cases } = child;
    refuseUnlessAsSeen(child, order);
    const past = await readPast(context, child);
    const { caseIds } = past;
    refuseIfIdentifying(order.request, past.words);

    const mark = { erasedAt: new Date().toISOString(), erasureRequest: order.request };
    await lockMentioningCases(context, past);
    await overwrite(context, caseResource, cases, { ...BLANKS.diagnose, ...mark }, 'erase');
    await releaseFiles(context, caseResource, cases);
    // By now the log has every photo that the cases ever had, the last ones too.
    const photos = formerValues(await entriesAbout(context, caseResource, caseIds), 'photos');
    const sharedPhotos = await abandonPhotos(context, photos);
    await rewriteTrail(context, caseResource, caseIds, Object.keys(BLANKS.diagnose));
    await eraseCopies(context, caseIds);
    await eraseBookingsAndCoupons(context, child, past);
    await redactMentions(context, past);
    for (const idCard of distinct(cases, 'idCard')) {
      await forgetLookups(context, idCard);
    }
    return { cases: cases.length, sharedPhotos };
  });
}

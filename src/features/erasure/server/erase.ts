import { references } from '../../../engine/core/fields';
import type { Values } from '../../../engine/core/resource';
import { Code } from '../../../engine/core/wire/answer';
import { hasId } from '../../../engine/server/database/tables';
import { inTransaction, removeMany, type Context } from '../../../engine/server/gateway';
import { releaseFiles } from '../../../engine/server/gateway/attachments';
import { accepted, Refusal, refuseProblems } from '../../../engine/server/refusal';
import { appoint } from '../../../resources/appoint';
import { caseResource } from '../../../resources/case';
import { issuedCoupon } from '../../../resources/issuedCoupon';
import { forgetLookups } from '../../families/server/parents';
import { REQUEST_FIELD, type Erased, type ErasureOrder } from '../calls';
import { BLANKS } from './blanks';
import { childOf, valuesOf, type Child } from './child';
import { eraseCopies } from './copies';
import { overwrite } from './overwrite';
import { pastOf, type Past } from './past';
import { abandonPhotos } from './photos';
import { lockQuotingCases, redactQuotes } from './quotes';
import { entriesAbout, formerValues, rewriteTrail } from './trail';
import { takeTurnWithErasures } from './turn';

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

/** The request stays on the case and in the log. */
function refuseIfTelling(request: string, words: readonly string[]): void {
  if (words.some((word) => request.toUpperCase().includes(word.toUpperCase()))) {
    const problem = [
      '不能含有儿童的姓名、身份证号或家长电话',
      "Must not hold the child's name, ID number or guardian's phone",
    ] as const;
    refuseProblems({ request: problem }, FIELDS);
  }
}

async function eraseBusiness(context: Context, child: Child, { bookingIds }: Past): Promise<void> {
  await removeMany(context, appoint, hasId(appoint, valuesOf(child.bookings, 'id')));
  await rewriteTrail(context, appoint, bookingIds, Object.keys(BLANKS.appoint));
  await overwrite(context, issuedCoupon, child.coupons, BLANKS.issuedCoupon, 'erase');
  await rewriteTrail(context, issuedCoupon, valuesOf(child.coupons, 'id'), []);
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
    const child = await childOf(context, id, order.caseIds);
    const { cases } = child;
    refuseUnlessAsSeen(child, order);
    const past = await pastOf(context, child);
    const { caseIds } = past;
    refuseIfTelling(order.request, past.words);

    const mark = { erasedAt: new Date().toISOString(), erasureRequest: order.request };
    await lockQuotingCases(context, past);
    await overwrite(context, caseResource, cases, { ...BLANKS.diagnose, ...mark }, 'erase');
    await releaseFiles(context, caseResource, cases);
    // By now the log has every photo that the cases ever had, the last ones too.
    const photos = formerValues(await entriesAbout(context, caseResource, caseIds), 'photos');
    const sharedPhotos = await abandonPhotos(context, photos);
    await rewriteTrail(context, caseResource, caseIds, Object.keys(BLANKS.diagnose));
    await eraseCopies(context, caseIds);
    await eraseBusiness(context, child, past);
    await redactQuotes(context, past);
    for (const idCard of valuesOf(cases, 'idCard')) {
      await forgetLookups(context, idCard);
    }
    return { cases: cases.length, sharedPhotos };
  });
}

// An admin's order to erase a child: its locks and its checks.
import { idsOf } from '@/config';
import { references } from '@/engine/core/fields';
import type { Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import { inTransaction, lockRows, type Context } from '@/engine/server/gateway';
import { accepted, Code, Refusal, refuseField } from '@/engine/server/refusal';
import { takeTurnWithErasures } from '@/features/messages/server';
import { takeTurnToMatch } from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { issuedCoupon } from '@/resources/issuedCoupon';
import { REQUEST_FIELD, type Erased, type ErasureOrder } from '../calls';
import { recordErasure } from './again';
import { findChild, readPast, type Child, type Target } from './child';
import { wipe } from './wipe';

export const ORDER_FIELDS = {
  caseIds: references(['个案', 'Cases'], 'diagnose', { max: 200 }),
  alsoChildren: references(['相似的儿童', 'Lookalikes'], 'child', { max: 200 }),
  request: REQUEST_FIELD,
};

/** It looks twice, so that it also finds a revisit that was made while it waited for a lock. */
async function lockChild(context: Context, target: Target, order: ErasureOrder): Promise<Child> {
  await takeTurnToMatch(context, context.principal.edition);
  await takeTurnWithErasures(context);
  const { cases, bookings, coupons } = await findChild(context, target, order);
  await lockRows(context, caseResource, hasId(caseResource, idsOf(cases)));
  await lockRows(context, appoint, hasId(appoint, idsOf(bookings)));
  await lockRows(context, issuedCoupon, hasId(issuedCoupon, idsOf(coupons)));
  return findChild(context, target, order);
}

function refuseUnlessAsSeen({ cases, ids }: Child, { caseIds, alsoChildren }: ErasureOrder): void {
  if (
    cases.length !== caseIds.length ||
    cases.some(({ id }) => !caseIds.includes(id)) ||
    alsoChildren.some((id) => !ids.includes(id))
  ) {
    throw new Refusal(Code.conflict, [
      '该儿童的个案与所列的不符，未作任何删除。请重新核对',
      "The child's cases are not those listed, so nothing was erased. Check them again",
    ]);
  }
}

/** The request's reference stays on the case and in the log, so it must not identify the child. */
function refuseIfIdentifying(request: string, words: readonly string[]): void {
  if (words.some((word) => request.toUpperCase().includes(word.toUpperCase()))) {
    refuseField(ORDER_FIELDS, 'request', [
      '不能含有儿童的姓名、身份证号或家长电话',
      "Must not hold the child's name, ID number or guardian's phone",
    ]);
  }
}

/** Erases the child wherever the admin's scope reaches, in one transaction. */
export function erase(
  outer: Context,
  target: Target,
  given: Values,
): Promise<Omit<Erased, 'photosPending'>> {
  return inTransaction(outer, async (context) => {
    const order = accepted(ORDER_FIELDS, given) as unknown as ErasureOrder;
    const found = await lockChild(context, target, order);
    refuseUnlessAsSeen(found, order);
    const past = await readPast(context, found);
    refuseIfIdentifying(order.request, past.words);

    await recordErasure(context, found, past);
    const erasedAt = new Date().toISOString();
    return wipe(context, found, past, { erasedAt, erasureRequest: order.request });
  });
}

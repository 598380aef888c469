// Issuing, redeeming and revoking coupons. Sums are in whole fen, so that no float rounds them.
import { randomInt } from 'node:crypto';
import { today, type Label } from '@/config';
import type { Problems } from '@/engine/core/problems';
import { sameValue } from '@/engine/core/record';
import type { RowOf } from '@/engine/core/resource';
import { create, read, unrestricted, type Behaviour } from '@/engine/server/gateway';
import { Code, Refusal, refuseProblems } from '@/engine/server/refusal';
import { coupon, terms } from '@/resources/coupon';
import { issuedCoupon } from '@/resources/issuedCoupon';

type Coupon = RowOf<typeof coupon>;

/** Stored money always has two decimals. */
function inFen(yuan: string): number {
  return Number(yuan.replace('.', ''));
}

function inYuan(fen: number): string {
  const digits = String(fen).padStart(3, '0');
  return `${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/** Half a fen is rounded in the customer's favour, and the reduction never exceeds the bill. */
function reductionOn({ amountOff, percentOff }: Coupon, spend: string): string {
  const bill = inFen(spend);
  const off =
    amountOff === null
      ? Math.round((bill * (percentOff ?? 0)) / 100)
      : Math.min(bill, inFen(amountOff));
  return inYuan(off);
}

const FIXED_ONCE_ISSUED: Label = [
  '已有人领取，不能再修改。请另建一张优惠券',
  'Cannot change once issued. Add another coupon',
];

/** Digits only: they can be read out over the phone, and have no case to get wrong. */
function newCode(): string {
  return String(randomInt(1e11, 1e12));
}

function refuseIf(isSo: boolean, reason: Label): void {
  if (isSo) {
    throw new Refusal(Code.conflict, reason);
  }
}

function refuseIfOver({ name, endDate }: Coupon): void {
  refuseIf(endDate < today(), [`“${name}”已于${endDate}到期`, `“${name}” ended on ${endDate}`]);
}

function refuseUnlessInForce(row: Coupon): void {
  const { name, startDate } = row;
  refuseIf(today() < startDate, [
    `“${name}”自${startDate}起才能使用`,
    `“${name}” cannot be used before ${startDate}`,
  ]);
  refuseIfOver(row);
}

function purchaseProblems(row: Coupon, spend: string, serviceId: number | null): Problems {
  const { minimumSpend, serviceIds, names } = row;
  const problems: Problems = {};
  if (minimumSpend !== null && inFen(spend) < inFen(minimumSpend)) {
    problems.spend = [`须满${minimumSpend}元`, `Must be at least ¥${minimumSpend}`];
  }
  if (serviceIds.length > 0 && !serviceIds.some((id) => id === serviceId)) {
    const services = [names.serviceIds].flat();
    problems.serviceId = [
      `此券只适用于：${services.join('、')}`,
      `The coupon is only for: ${services.join(', ')}`,
    ];
  }
  return problems;
}

export const couponBehaviour: Behaviour<typeof coupon> = {
  async afterUpdate(_context, row, before) {
    const changed = Object.keys(terms).filter((name) => !sameValue(row[name], before[name]));
    if (before.issued) {
      const problems = Object.fromEntries(changed.map((name) => [name, FIXED_ONCE_ISSUED]));
      refuseProblems(problems, coupon.fields, Code.conflict);
    }
  },

  actions: {
    async issue(context, row, { phone }) {
      const { id, name, remaining, quantity } = row;
      refuseIfOver(row);
      refuseIf(!remaining, [
        `“${name}”的${quantity}张已全部发放`,
        `“${name}” has run out (quantity: ${quantity})`,
      ]);
      const values = { couponId: id, phone, code: newCode() };
      const { code } = await create(unrestricted(context), issuedCoupon, values);
      return { code };
    },
  },
};

export const issuedCouponBehaviour: Behaviour<typeof issuedCoupon> = {
  actions: {
    async redeem(context, { couponId, serviceId }, answers) {
      const spend = String(answers.spend);
      // The action's condition on the coupon holds it locked.
      const row = await read(unrestricted(context), coupon, couponId);
      refuseUnlessInForce(row);
      refuseProblems(purchaseProblems(row, spend, serviceId), issuedCoupon.fields);
      return { reduction: reductionOn(row, spend), redeemedAt: new Date().toISOString() };
    },
  },
};

// What a coupon takes off a bill. The sums are in whole fen, so none is ever rounded by a float.
import type { ValuesOf } from '../../../engine/core/resource';
import type { coupon } from '../../../resources/coupon';

type Worth = Pick<ValuesOf<typeof coupon>, 'amountOff' | 'percentOff'>;

/** Stored money always has two decimals. */
export function inFen(yuan: string): number {
  return Number(yuan.replace('.', ''));
}

function inYuan(fen: number): string {
  const digits = String(fen).padStart(3, '0');
  return `${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/** Half a fen goes to the customer, and nobody is paid for coming. */
export function settle(
  { amountOff, percentOff }: Worth,
  spend: string,
): { reduction: string; payable: string } {
  const bill = inFen(spend);
  const off =
    amountOff === null
      ? Math.round((bill * (percentOff ?? 0)) / 100)
      : Math.min(bill, inFen(amountOff));
  return { reduction: inYuan(off), payable: inYuan(bill - off) };
}

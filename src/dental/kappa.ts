// Cohen's kappa for two examiners who each call a tooth decayed or not.
import { enumeration } from '@/config';

/** The teeth that both recorded, by who found them decayed. */
export interface Agreement {
  readonly both: number;
  readonly firstOnly: number;
  readonly secondOnly: number;
  readonly neither: number;
}

export const KAPPA = { good: 0.8, failing: 0.4, decimals: 3 } as const;

export const verdicts = enumeration(
  ['good', '一致性好', 'Good', 'success'],
  ['fair', '一致性一般', 'Fair', 'warning'],
  ['failed', '不合格', 'Failed', 'error'],
);

/** To three decimals. Null when chance alone gives full agreement, as when nobody finds any decay. */
export function cohensKappa({ both, firstOnly, secondOnly, neither }: Agreement): number | null {
  // (observed − chance) ÷ (1 − chance), multiplied out so that it stays in whole numbers.
  const numerator = 2 * (both * neither - firstOnly * secondOnly);
  const denominator =
    (both + firstOnly) * (firstOnly + neither) + (both + secondOnly) * (secondOnly + neither);
  const scale = 10 ** KAPPA.decimals;
  return denominator === 0
    ? null
    : Math.floor((2 * numerator * scale + denominator) / (2 * denominator)) / scale;
}

export function kappaVerdict(kappa: number | null): (typeof verdicts)[number]['value'] | null {
  if (kappa === null) {
    return null;
  }
  return kappa >= KAPPA.good ? 'good' : kappa <= KAPPA.failing ? 'failed' : 'fair';
}

/** As people read it: `0.859`, or a dash. */
export function kappaText(kappa: number | null): string {
  return kappa?.toFixed(KAPPA.decimals) ?? '—';
}

import { DECIMALS } from '../../../config/constants';

export interface NumberLimits {
  readonly decimals: number;
  /** Only decides whether a minus sign can be typed: 1 is on the way to a minimum of 10. */
  readonly min?: number;
  /** A larger number becomes this one. */
  readonly max?: number;
}

/** What is left of typed or pasted text in a number box. */
export function limitNumber(typed: string, { decimals, min = -1, max }: NumberLimits): string {
  // Chinese input methods type full-width digits, and 。 for the point.
  const plain = typed.normalize('NFKC').replaceAll('。', '.').trim();
  const sign = plain.startsWith('-') && min < 0 ? '-' : '';
  const [whole = '', fraction] = plain.replace(/[^\d.]/g, '').split('.');
  const digits = whole.replace(/^0+(?=\d)/, '');
  // The point stays even where no decimals may follow it, or typing 1.5 would give 15.
  const text =
    fraction === undefined
      ? sign + digits
      : `${sign}${digits || 0}.${fraction.slice(0, Math.min(decimals, DECIMALS.max))}`;
  return max !== undefined && Number(text) > max ? String(max) : text;
}

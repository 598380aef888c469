// What a guardian's phone and the server share about a clinic.
import type { Label } from '@/config';

/** A half-day at a campus. */
export interface Slot {
  readonly campusId: number;
  readonly date: string;
  /** 1 morning, 2 afternoon. */
  readonly halfDay: number;
}

export interface FreeCampus {
  readonly id: number;
  readonly name: string;
  readonly address: string | null;
  readonly telephone: string | null;
  /** Each day that may be booked, from today, with those of its half-days that have a place. */
  readonly days: readonly { readonly date: string; readonly free: readonly number[] }[];
}

/** A booking as its guardian sees it, without what staff have noted. */
export interface GuardianBooking extends Slot {
  readonly id: number;
  /** The child's, as it was given. */
  readonly name: string;
  readonly campusName: string;
  readonly serviceName: string | null;
  readonly doctorName: string | null;
  /** Only a `booked` one can be moved or cancelled. */
  readonly state: 'booked' | 'arrived' | 'cancelled' | 'expired';
}

export const HALF_DAYS: readonly [Label, Label] = [
  ['上午', 'Morning'],
  ['下午', 'Afternoon'],
];

export function dayLabel(date: string): Label {
  const day = new Date(date);
  const inEnglish = { weekday: 'short', day: 'numeric', month: 'short', timeZone: 'UTC' } as const;
  return [
    `${day.getUTCMonth() + 1}月${day.getUTCDate()}日 周${'日一二三四五六'[day.getUTCDay()]}`,
    day.toLocaleDateString('en-GB', inEnglish),
  ];
}

export function slotLabel({ date, halfDay }: Pick<Slot, 'date' | 'halfDay'>): Label {
  const [day, half] = [dayLabel(date), HALF_DAYS[halfDay - 1] ?? HALF_DAYS[0]];
  return [`${day[0]} ${half[0]}`, `${day[1]}, ${half[1]}`];
}

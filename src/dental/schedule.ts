// When work falls due, and how many children a sample takes.
import { addMonths, daysBetween, schoolYearOf } from '@/config';
import type { Ratio } from './indicators';

/** The day by which a first visit's revisit should have been made. */
export function revisitDueOn(firstEndDate: string, revisitMonths: number): string {
  return addMonths(firstEndDate, revisitMonths);
}

/** The share of a school year that is over when a day begins. A quota is due at this pace. */
export function yearGone(year: number, day: string): Ratio {
  const start = `${year}-09-01`;
  const days = daysBetween(start, `${year + 1}-09-01`);
  return { numerator: Math.min(Math.max(daysBetween(start, day), 0), days), denominator: days };
}

/** Last school year's revisits may still be to come. The years before it are history. */
export function firstRecentYear(day: string): number {
  return schoolYearOf(day) - 1;
}

/** Rounded up, so that the sample is never smaller than asked. A percentage has one decimal. */
export function sampleSizeFor(population: number, percent: number): number {
  return Math.ceil((population * Math.round(percent * 10)) / 1000);
}

// A month's weeks, the days that each row covers, and where its bar lies in a week.
import { addDays, addMonths, daysBetween, today } from '@/config';
import type { Row } from '../../core/resource';
import type { Calendar } from '../../core/views';
import type { Query } from '../../core/wire';

/** A run of days, with both of its ends. */
export interface Days {
  readonly from: string;
  readonly to: string;
}

export interface Entry extends Days {
  readonly row: Row;
}

export function eachDay({ from, to }: Days): string[] {
  return Array.from({ length: daysBetween(from, to) + 1 }, (_, at) => addDays(from, at));
}

/** Monday is 0. */
export function weekdayOf(day: string): number {
  return (new Date(day).getUTCDay() + 6) % 7;
}

/** The days of a month, which is written `yyyy-mm`. */
export function daysOf(month: string): Days {
  const from = `${month}-01`;
  return { from, to: addDays(addMonths(from, 1), -1) };
}

/** The same, from a Monday to a Sunday. */
export function wholeWeeks({ from, to }: Days): Days {
  return { from: addDays(from, -weekdayOf(from)), to: addDays(to, 6 - weekdayOf(to)) };
}

export function weeksIn(days: Days): Days[] {
  const mondays = eachDay(days).filter((day) => weekdayOf(day) === 0);
  return mondays.map((from) => ({ from, to: addDays(from, 6) }));
}

/** A date as it is, and an instant as its day in China. */
function dayOf(value: unknown): string {
  const text = String(value);
  return text.includes('T') ? today(new Date(text)) : text;
}

/** The earliest first, and of those the longest. */
export function entriesOf(
  rows: readonly Row[],
  { start, end = start, part = start }: Calendar,
): Entry[] {
  return rows
    .map((row) => ({ row, from: dayOf(row[start]), to: dayOf(row[end] ?? row[start]) }))
    .sort(
      (one, other) =>
        daysBetween(other.from, one.from) ||
        daysBetween(one.to, other.to) ||
        String(one.row[part]).localeCompare(String(other.row[part])),
    );
}

export function entriesIn(entries: readonly Entry[], { from, to }: Days): Entry[] {
  return entries.filter((entry) => entry.from <= to && entry.to >= from);
}

/** The list's filters, narrowed to the rows that start by the last day and reach the first. */
export function during(
  filters: Query,
  { start, end = start }: Calendar,
  { from, to }: Days,
): Query {
  const [lower, upper] = [`${end}From`, `${start}To`];
  const [ownLower, ownUpper] = [filters[lower], filters[upper]];
  return {
    ...filters,
    [lower]: typeof ownLower === 'string' && dayOf(ownLower) >= from ? ownLower : from,
    [upper]: typeof ownUpper === 'string' && dayOf(ownUpper) <= to ? ownUpper : to,
  };
}

/** How many bars a day has room for. */
export const LANES = 3;

/** The part of an entry that lies in one week. */
export interface Bar extends Days {
  readonly entry: Entry;
  readonly lane: number;
}

/** Gives each entry the first lane that is free. One that finds none has no bar. */
export function barsIn(entries: readonly Entry[], week: Days): Bar[] {
  const takenUntil = Array.from({ length: LANES }, () => '');
  return entriesIn(entries, week).flatMap((entry) => {
    const from = entry.from > week.from ? entry.from : week.from;
    const to = entry.to < week.to ? entry.to : week.to;
    const lane = takenUntil.findIndex((until) => until < from);
    if (lane < 0) {
      return [];
    }
    takenUntil[lane] = to;
    return { entry, lane, from, to };
  });
}

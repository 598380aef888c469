import { TIME_ZONE } from './constants';
import type { Label } from './label';

// Only the numbers are taken, so no locale's order or punctuation matters.
const clock = new Intl.DateTimeFormat('en-US', {
  timeZone: TIME_ZONE,
  hourCycle: 'h23',
  year: 'numeric',
  month: '2-digit',
  day: '2-digit',
  hour: '2-digit',
  minute: '2-digit',
});

function inChina(instant: Date): { day: string; time: string } {
  const parts = Object.fromEntries(
    clock.formatToParts(instant).map(({ type, value }) => [type, value]),
  );
  return {
    day: `${parts.year}-${parts.month}-${parts.day}`,
    time: `${parts.hour}:${parts.minute}`,
  };
}

/** The date in China, wherever the clock is. */
export function today(now: Date = new Date()): string {
  return inChina(now).day;
}

/** The year in which the school year of this day began, on 1 September. */
export function schoolYearOf(day: string): number {
  return Number(day.slice(0, 4)) - (day.slice(5) < '09-01' ? 1 : 0);
}

export function addDays(day: string, count: number): string {
  return new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10);
}

/** The same day of a later month, or that month's last day if it is shorter. */
export function addMonths(day: string, count: number): string {
  const start = new Date(day);
  const [year, month] = [start.getUTCFullYear(), start.getUTCMonth() + count];
  const time = Math.min(Date.UTC(year, month, start.getUTCDate()), Date.UTC(year, month + 1, 0));
  return new Date(time).toISOString().slice(0, 10);
}

/** An ISO 8601 instant as `yyyy-mm-dd hh:mm` in China's time, wherever the browser is. */
export function formatTime(iso: string): string {
  const { day, time } = inChina(new Date(iso));
  return `${day} ${time}`;
}

/** Negative if `to` is the earlier day. */
export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / 86_400_000;
}

/** A school year goes by the year in which it starts. */
export function schoolYearLabel(year: number): Label {
  return [`${year}年`, String(year)];
}

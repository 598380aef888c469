import { TIME_ZONE } from '../config/constants';

// Swedish is the locale that writes dates and times in ISO order.
const format = new Intl.DateTimeFormat('sv-SE', {
  timeZone: TIME_ZONE,
  dateStyle: 'short',
  timeStyle: 'short',
});

/** An ISO 8601 instant as `yyyy-mm-dd hh:mm` in China's time, wherever the browser is. */
export function formatTime(iso: string): string {
  return format.format(new Date(iso));
}

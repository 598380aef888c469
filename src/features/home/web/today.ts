import { TIME_ZONE } from '../../../config/constants';
import type { Label } from '../../../config/label';

/** By the hour in China, wherever the browser is. */
export function greetingAt(now: Date): Label {
  const hour = Number(
    now.toLocaleString('en', { timeZone: TIME_ZONE, hour: 'numeric', hourCycle: 'h23' }),
  );
  if (hour < 5 || hour >= 18) {
    return ['晚上好', 'Good evening'];
  }
  return hour < 12 ? ['上午好', 'Good morning'] : ['下午好', 'Good afternoon'];
}

export function dateAt(now: Date): Label {
  const options = { timeZone: TIME_ZONE, dateStyle: 'full' } as const;
  return [now.toLocaleDateString('zh-CN', options), now.toLocaleDateString('en-GB', options)];
}

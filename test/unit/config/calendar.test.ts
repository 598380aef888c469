import { expect, onTestFinished, test, vi } from 'vitest';

test('dates are China’s, and written alike on a Node that has English only', async () => {
  const { DateTimeFormat } = Intl;
  const english = vi.spyOn(Intl, 'DateTimeFormat').mockImplementation(function (_, options) {
    return new DateTimeFormat('en-US', options);
  });
  onTestFinished(() => english.mockRestore());
  vi.resetModules();
  const { formatTime, today } = await import('../../../src/config/calendar');
  expect(today(new Date('2025-02-28T15:59:59Z'))).toBe('2025-02-28');
  expect(today(new Date('2025-02-28T16:00:00Z'))).toBe('2025-03-01');
  expect(formatTime('2025-12-31T16:05:00Z')).toBe('2026-01-01 00:05');
});

/** Such as 0:07, 12:30 or 1:02:03. */
export function formatDuration(seconds: number): string {
  const clock = new Date(Math.max(1, Math.round(seconds)) * 1000).toISOString().slice(11, 19);
  return clock.replace(/^(00:)?0?/, '');
}

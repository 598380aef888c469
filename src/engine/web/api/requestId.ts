/** Names one intended write, so that sending it twice does it once. */
export function newRequestId(): string {
  // crypto.randomUUID is missing over plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

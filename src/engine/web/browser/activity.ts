// When the user last touched the page. The calls that a page makes by itself do not count.
let touchedAt = Date.now();

export function watchActivity(): void {
  for (const type of ['keydown', 'pointerdown', 'pointermove', 'wheel']) {
    window.addEventListener(type, () => (touchedAt = Date.now()), { capture: true, passive: true });
  }
}

/** Measured by the wall clock, which runs on while the computer sleeps. */
export function idleSeconds(): number {
  return Math.max(0, Math.round((Date.now() - touchedAt) / 1000));
}

type Press = Pick<KeyboardEvent, 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey' | 'repeat'>;

const SYNONYMS: Readonly<Record<string, string>> = {
  Delete: 'Backspace',
  Slash: '/',
  BracketLeft: 'PageUp',
  BracketRight: 'PageDown',
};

/**
 * Names a key by its place on the keyboard, since a Chinese input method reports every letter as
 * “Process”. The browser's shortcuts are left to it, and only keys that move may repeat.
 */
export function keyOf({
  code,
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
  repeat,
}: Press): string | undefined {
  const key = SYNONYMS[code] ?? code.replace(/^(Key|Digit|Numpad)/, '');
  const shortcut = altKey || ((ctrlKey || metaKey) && (key !== 'Z' || shiftKey));
  return shortcut || (repeat && !/^(Arrow|Page)/.test(key)) ? undefined : key;
}

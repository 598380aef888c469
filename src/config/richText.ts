// What rich text may hold. The server enforces it on saving, and the browser again on showing.
import type { Label } from './label';

/** Besides `img`, which only a public field takes. */
export const PROSE_TAGS: readonly string[] =
  'p br hr h2 h3 h4 strong b em i u s code pre blockquote ul ol li a'.split(' ');

export const PROSE_ATTRIBUTES = {
  a: ['href', 'target', 'rel'],
  img: ['src', 'alt'],
  ol: ['start'],
};

export const LINK_SCHEMES = ['http', 'https', 'mailto', 'tel'];

/** What a list shows of rich text that has no words. */
export const PICTURE_ONLY: Label = ['[图片]', '[Picture]'];

const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"' };

/** The bare words of sanitised HTML, in which every `<` opens a tag and no other entity occurs. */
export function wordsIn(html: string): string {
  return html
    .replace(/<\/(p|li|pre|h\d)>|<(br|hr|img)[^>]*>/g, ' ')
    .replace(/<[^>]*>/g, '')
    .replace(/&(amp|lt|gt|quot);/g, (_, name: string) => ENTITIES[name] ?? '')
    .replace(/\s+/g, ' ')
    .trim();
}

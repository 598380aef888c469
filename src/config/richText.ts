// What rich text may hold. The server enforces it on saving, and the browser again on showing.
import type { Label } from './label';

/** Besides `img`, which only a public field takes. */
export const PROSE_TAGS: readonly string[] =
  'p br hr h2 h3 h4 strong b em i u s code pre blockquote ul ol li a table thead tbody tfoot tr th td'.split(
    ' ',
  );

export const PROSE_ATTRIBUTES = {
  a: ['href', 'target', 'rel'],
  img: ['src', 'alt'],
  ol: ['start'],
  td: ['colspan', 'rowspan'],
  th: ['colspan', 'rowspan'],
};

export const LINK_SCHEMES = ['http', 'https', 'mailto', 'tel'];

/** What a list shows of rich text that has no words. */
export const PICTURE_ONLY: Label = ['[图片]', '[Picture]'];

const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"' };

/** Marks where blocks, cells and rows end, so that their words stay apart without the tags. */
export function withBreaksMarked(html: string): string {
  return html
    .replace(/(?:<\/p>)?<\/t[dh]>\s*<\/tr>\s*(?=<tr|<\/thead>|<\/tbody>\s*<tfoot)/g, '; ')
    .replace(/<\/t[dh]>\s*(?=<t[dh]\b)/g, ' | ')
    .replace(/<\/(p|li|pre|h\d|table)>|<(br|hr|img|table)[^>]*>/g, ' ');
}

/** The bare words of sanitised HTML, in which every `<` opens a tag and no other entity occurs. */
export function wordsIn(html: string): string {
  return withBreaksMarked(html)
    .replace(/<[^>]*>/g, '')
    .replace(/&(amp|lt|gt|quot);/g, (_, name: string) => ENTITIES[name] ?? '')
    .replace(/\s+/g, ' ')
    .trim();
}

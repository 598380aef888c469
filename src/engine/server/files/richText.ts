import sanitizeHtml from 'sanitize-html';
import { LINK_SCHEMES, PROSE_ATTRIBUTES, PROSE_TAGS } from '../../../config/richText';
import type { RichTextField } from '../../core/fileFields';
import { FILE_CALLS, isFileKey } from '../../core/wire/files';

/** Whatever host and pass an address came with, only its key is kept. */
function keyAt(address: string = ''): string | undefined {
  const key = address.split('?')[0]?.split(FILE_CALLS.content)[1];
  return isFileKey(key) ? key : undefined;
}

function ownPicture(tagName: string, { src, alt = '' }: sanitizeHtml.Attributes): sanitizeHtml.Tag {
  const key = keyAt(src);
  return { tagName, attribs: key ? { src: FILE_CALLS.content + key, alt } : {} };
}

/** Formatting, links and our own pictures. Null if nothing is left to read or see. */
export function sanitise(field: RichTextField, html: string): string | null {
  const clean = sanitizeHtml(html, {
    allowedTags: [...PROSE_TAGS, ...(field.public ? ['img'] : [])],
    allowedAttributes: PROSE_ATTRIBUTES,
    allowedSchemes: LINK_SCHEMES,
    allowProtocolRelative: false,
    nestingLimit: 20,
    transformTags: {
      h1: 'h2',
      a: sanitizeHtml.simpleTransform('a', { target: '_blank', rel: 'noopener noreferrer' }),
      img: ownPicture,
    },
    exclusiveFilter: ({ tag, attribs }) => tag === 'img' && !attribs.src,
  });
  return clean.replace(/<(?!img)[^>]*>/g, '').trim() ? clean : null;
}

/** The keys of the pictures in sanitised HTML. */
export function picturesIn(html: string): string[] {
  return [...html.matchAll(/<img src="([^"]+)"/g)].flatMap(([, address]) => keyAt(address) ?? []);
}

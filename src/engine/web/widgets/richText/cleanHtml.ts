import DOMPurify from 'dompurify';
import { LINK_SCHEMES, PROSE_ATTRIBUTES, PROSE_TAGS } from '@/config';
import { FILE_CALLS } from '../../../core/wire';
import { fullAddress } from '../../browser/site';

export function withFullAddresses(html: string): string {
  return html.replaceAll(
    `<img src="${FILE_CALLS.content}`,
    `<img src="${fullAddress(FILE_CALLS.content)}`,
  );
}

const ALLOWED = {
  ALLOWED_TAGS: [...PROSE_TAGS, 'img'],
  ALLOWED_ATTR: Object.values(PROSE_ATTRIBUTES).flat(),
  ALLOW_ARIA_ATTR: false,
  ALLOW_DATA_ATTR: false,
  // A listed scheme or none, since plain values such as `_blank` must pass it too.
  ALLOWED_URI_REGEXP: new RegExp(`^(${LINK_SCHEMES.join('|')}):|^[^:]*$`, 'i'),
};

const purifier = DOMPurify();
// Showing a picture from elsewhere would call another host.
purifier.addHook('uponSanitizeAttribute', (_, attribute) => {
  attribute.keepAttr =
    attribute.attrName !== 'src' || attribute.attrValue.startsWith(fullAddress(FILE_CALLS.content));
});

/** Sanitises again, since a deployment's API may be a server other than ours. */
export function cleanHtml(html: string): string {
  return purifier.sanitize(withFullAddresses(html), ALLOWED);
}

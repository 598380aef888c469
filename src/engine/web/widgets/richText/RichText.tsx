import { Box } from '@mui/material';
import DOMPurify from 'dompurify';
import type { ReactElement } from 'react';
import { LINK_SCHEMES, PROSE_ATTRIBUTES, PROSE_TAGS } from '@/config';
import { FILE_CALLS } from '../../../core/wire';
import { fullAddress } from '../../browser/site';

/** Shared with the editor, so that text looks there as it will afterwards. */
export const prose = {
  lineHeight: 1.75,
  overflowWrap: 'anywhere',
  '& :is(p, ul, ol, h2, h3, h4, blockquote, pre)': { m: 0 },
  '& > * + *': { mt: '0.6em !important' },
  '& p:empty': { height: '1.75em' },
  '& h2': { fontSize: '1.3em' },
  '& h3': { fontSize: '1.12em' },
  '& :is(ul, ol)': { pl: 3 },
  '& a': { color: 'primary.main' },
  '& img': { maxWidth: '100%', verticalAlign: 'bottom', borderRadius: '5px' },
  '& > img': { display: 'block' },
  // As a block, a wide table scrolls by itself.
  '& table': { display: 'block', overflowX: 'auto', borderCollapse: 'collapse' },
  '& :is(td, th)': { minWidth: '5em', px: 1, py: 0.25, border: 1, borderColor: 'action.disabled' },
  '& th': { bgcolor: 'action.hover', textAlign: 'left' },
  '& blockquote': { pl: 1.5, borderLeft: 3, borderColor: 'divider', color: 'text.secondary' },
  '& pre': { whiteSpace: 'pre-wrap' },
};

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
export default function RichText({ html }: { readonly html: string }): ReactElement {
  const clean = purifier.sanitize(withFullAddresses(html), ALLOWED);
  return <Box sx={prose} dangerouslySetInnerHTML={{ __html: clean }} />;
}

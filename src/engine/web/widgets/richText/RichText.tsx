import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { cleanHtml } from './cleanHtml';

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

export default function RichText({ html }: { readonly html: string }): ReactElement {
  return <Box sx={prose} dangerouslySetInnerHTML={{ __html: cleanHtml(html) }} />;
}

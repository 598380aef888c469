import Box from '@mui/material/Box';
import type { ReactElement } from 'react';
import { fullAddress } from '../../dataProvider/upload/address';
import { FILE_CALLS } from '../../protocol/files';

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
  '& img': { display: 'block', maxWidth: '100%', borderRadius: '5px' },
  '& blockquote': { pl: 1.5, borderLeft: 3, borderColor: 'divider', color: 'text.secondary' },
  '& pre': { whiteSpace: 'pre-wrap' },
};

export function withFullAddresses(html: string): string {
  return html.replaceAll(
    `<img src="${FILE_CALLS.content}`,
    `<img src="${fullAddress(FILE_CALLS.content)}`,
  );
}

/** Only for HTML that came from the server, which sanitised it. */
export function RichText({ html }: { readonly html: string }): ReactElement {
  return <Box sx={prose} dangerouslySetInnerHTML={{ __html: withFullAddresses(html) }} />;
}

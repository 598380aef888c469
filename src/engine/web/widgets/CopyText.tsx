import ContentCopy from '@mui/icons-material/ContentCopy';
import { Box, Button } from '@mui/material';
import { useRef, type ReactElement } from 'react';
import { toast } from '../feedback';
import { useSay } from '../i18n/say';

/** Shows a code or password, with a button that copies it. */
export function CopyText({ text }: { readonly text: string }): ReactElement {
  const say = useSay();
  const shown = useRef<HTMLElement>(null);
  const copy = (): void => {
    if (shown.current) {
      getSelection()?.selectAllChildren(shown.current);
    }
    // navigator.clipboard does not exist on the plain-HTTP networks that many sites run on.
    if (document.execCommand('copy')) {
      toast(say(['已复制', 'Copied']), 'success');
    } else {
      toast(say(['复制失败，请手动复制', 'Could not copy. Please copy it by hand']), 'warning');
    }
  };
  return (
    <Box
      sx={{
        display: 'flex',
        alignItems: 'center',
        gap: 1,
        p: 1.5,
        borderRadius: 1,
        bgcolor: 'action.hover',
      }}
    >
      <Box
        component="code"
        ref={shown}
        sx={{ flex: 1, fontSize: 20, letterSpacing: 1, overflowWrap: 'anywhere' }}
      >
        {text}
      </Box>
      <Button variant="contained" startIcon={<ContentCopy />} onClick={copy}>
        {say(['复制', 'Copy'])}
      </Button>
    </Box>
  );
}

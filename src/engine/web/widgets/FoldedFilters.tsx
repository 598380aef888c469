import ExpandLess from '@mui/icons-material/ExpandLess';
import ExpandMore from '@mui/icons-material/ExpandMore';
import { Box, Button } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useSay } from '../i18n/say';
import { useNarrow } from './useNarrow';

interface FoldedFiltersProps {
  /** How many filters are on. */
  readonly count: number;
  /** What the page cannot be read without, such as its year. */
  readonly summary?: string;
  readonly children: ReactNode;
}

/** On a phone, a page's filters would fill the screen, so they wait behind a button. */
export function FoldedFilters({ count, summary, children }: FoldedFiltersProps): ReactElement {
  const say = useSay();
  const narrow = useNarrow();
  const [open, setOpen] = useState(false);
  return (
    <>
      {narrow && (
        <Button
          fullWidth
          aria-expanded={open}
          endIcon={open ? <ExpandLess /> : <ExpandMore />}
          onClick={() => setOpen(!open)}
          sx={{ mb: open ? 1.5 : 0, whiteSpace: 'nowrap' }}
        >
          {say(count > 0 ? [`筛选（${count}）`, `Filters (${count})`] : ['筛选', 'Filters'])}
          <Box
            component="span"
            sx={{
              ml: 'auto',
              pl: 2,
              color: 'text.secondary',
              overflow: 'hidden',
              textOverflow: 'ellipsis',
            }}
          >
            {summary}
          </Box>
        </Button>
      )}
      <div hidden={narrow && !open}>{children}</div>
    </>
  );
}

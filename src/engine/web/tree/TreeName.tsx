import ChevronRight from '@mui/icons-material/ChevronRight';
import ExpandMore from '@mui/icons-material/ExpandMore';
import { Box, IconButton } from '@mui/material';
import type { ReactElement } from 'react';
import { useSay } from '../i18n/say';
import type { Branch } from './branches';

interface TreeNameProps {
  readonly branch: Branch;
  /** The names above it, if the page does not show its parent. */
  readonly above: readonly string[];
  readonly folded: boolean;
  readonly onFold: (folded: boolean) => void;
}

const STEP = 24;
const clipped = { maxWidth: { xs: 200, sm: 300 }, overflow: 'hidden', textOverflow: 'ellipsis' };
const trail = { ...clipped, typography: 'caption', lineHeight: 1.3, color: 'text.secondary' };
const onlySpoken = { position: 'absolute', width: '1px', overflow: 'hidden', opacity: 0 };

/** A tree's title cell: indented, with the button that folds the rows under it. */
export function TreeName({ branch, above, folded, onFold }: TreeNameProps): ReactElement {
  const { row, depth, hasChildren } = branch;
  const say = useSay();
  const path = above.join(' / ');
  const Arrow = folded ? ChevronRight : ExpandMore;
  return (
    <Box
      sx={{ position: 'relative', display: 'flex', alignItems: 'center' }}
      style={{ paddingLeft: STEP * (hasChildren ? depth : depth + 1) }}
    >
      {hasChildren && (
        <IconButton
          aria-label={say([`${row.displayName}的下级`, `Rows under ${row.displayName}`])}
          aria-expanded={!folded}
          sx={{ '&&': { width: STEP, height: STEP, p: 0 } }}
          onClick={() => onFold(!folded)}
        >
          <Arrow fontSize="small" />
        </IconButton>
      )}
      <div>
        {path && (
          <Box title={path} sx={trail}>
            {path} /
          </Box>
        )}
        <Box sx={clipped}>{row.displayName}</Box>
      </div>
      {depth > 0 && (
        <Box sx={onlySpoken}>{say([`（第 ${depth + 1} 级）`, ` (level ${depth + 1})`])}</Box>
      )}
    </Box>
  );
}

import Box from '@mui/material/Box';
import MenuItem from '@mui/material/MenuItem';
import PaginationItem from '@mui/material/PaginationItem';
import Select from '@mui/material/Select';
import Typography from '@mui/material/Typography';
import { useListPaginationContext } from 'ra-core';
import type { ReactElement } from 'react';
import { PAGE_SIZES } from '../../../config/constants';
import type { Label } from '../../../config/label';
import { useSettings } from '../browser/settings';
import { useSay } from '../i18n/say';
import { useNarrow } from './useNarrow';

/** A page's number, or a gap with the page that it jumps to. */
export interface PagerStep {
  readonly page: number;
  readonly gap?: 'before' | 'after';
}

function range(first: number, length: number): PagerStep[] {
  return Array.from({ length }, (_, index) => ({ page: first + index }));
}

/** At most `pagerCount` numbers: the first page, the last, and those around the current one. */
export function pagerSteps(page: number, pageCount: number, pagerCount: number): PagerStep[] {
  if (pageCount <= pagerCount) {
    return range(1, pageCount);
  }
  const inner = pagerCount - 2;
  const first = Math.min(Math.max(page - (inner - 1) / 2, 2), pageCount - inner);
  const before: PagerStep = { page: Math.max(page - inner, 1), gap: 'before' };
  const after: PagerStep = { page: Math.min(page + inner, pageCount), gap: 'after' };
  return [
    { page: 1 },
    ...(first > 2 ? [before] : []),
    ...range(first, inner),
    ...(first + inner < pageCount ? [after] : []),
    { page: pageCount },
  ];
}

const PAGER_COUNT = { normal: 7, small: 5 } as const;

interface PagerProps {
  readonly page: number;
  readonly perPage: number;
  readonly total?: number;
  readonly setPage: (page: number) => void;
  readonly setPerPage: (perPage: number) => void;
}

/** The `Pager` of the list around it. */
export function Pagination(): ReactElement {
  return <Pager {...useListPaginationContext()} />;
}

/** The total, the page size and numbered pages. */
export function Pager({ page, perPage, total = 0, setPage, setPerPage }: PagerProps): ReactElement {
  const say = useSay();
  const { size: elementSize } = useSettings();
  const small = useNarrow() || elementSize === 'small';
  const pageCount = Math.max(Math.ceil(total / perPage), 1);
  const linkTo = (target: number, label: Label): object => ({
    shape: 'rounded',
    size: small ? 'small' : 'medium',
    disabled: target < 1 || target > pageCount,
    'aria-label': say(label),
    onClick: () => setPage(target),
  });
  return (
    <Box
      component="nav"
      aria-label={say(['分页', 'Pages'])}
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: 'center',
        justifyContent: 'flex-end',
        gap: 1.5,
        pt: 2,
      }}
    >
      <Typography variant="body2" color="textSecondary">
        {say([`共 ${total} 条`, `Total ${total}`])}
      </Typography>
      <Select
        value={perPage}
        onChange={(event) => setPerPage(event.target.value)}
        inputProps={{ 'aria-label': say(['每页条数', 'Rows per page']) }}
      >
        {PAGE_SIZES.map((size) => (
          <MenuItem key={size} value={size}>
            {say([`${size}条/页`, `${size} / page`])}
          </MenuItem>
        ))}
      </Select>
      <Box sx={{ display: 'flex' }}>
        <PaginationItem type="previous" {...linkTo(page - 1, ['上一页', 'Previous page'])} />
        {pagerSteps(page, pageCount, small ? PAGER_COUNT.small : PAGER_COUNT.normal).map(
          ({ page: target, gap }) => (
            <PaginationItem
              key={gap ?? target}
              color="primary"
              page={gap ? '…' : target}
              selected={target === page}
              aria-current={target === page ? 'page' : undefined}
              {...linkTo(
                target,
                gap
                  ? [`跳到第 ${target} 页`, `Jump to page ${target}`]
                  : [`第 ${target} 页`, `Page ${target}`],
              )}
            />
          ),
        )}
        <PaginationItem type="next" {...linkTo(page + 1, ['下一页', 'Next page'])} />
      </Box>
    </Box>
  );
}

import { PaginationItem, useMediaQuery } from '@mui/material';
import type { ReactElement } from 'react';
import { ListPaginationContext, Pagination, useListPaginationContext } from 'react-admin';
import { PAGE_SIZES, type Label } from '@/config';
import { useSettings } from '../browser/settings';
import { useSay } from '../i18n/say';
import { AsOnDesktop } from './AsOnDesktop';

const PAGER_COUNT = { normal: 7, small: 5 } as const;

/** A page's number, or a gap with the page that it jumps to. */
interface PagerStep {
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

/**
 * In place of react-admin's PaginationActions, which cannot keep to the pager count: set to show
 * seven numbers mid-list, it shows eight near either end.
 */
function PageNumbers({ className }: { readonly className?: string }): ReactElement {
  const say = useSay();
  const { page, perPage, total = 0, setPage } = useListPaginationContext();
  const { size } = useSettings();
  // Within `AsOnDesktop`, `useNarrow` is never true.
  const wide = useMediaQuery((theme) => theme.breakpoints.up('sm'), { noSsr: true });
  const small = !wide || size === 'small';
  const pageCount = Math.ceil(total / perPage);
  const linkTo = (target: number, label: Label): object => ({
    shape: 'rounded',
    size: small ? 'small' : 'medium',
    disabled: target < 1 || target > pageCount,
    'aria-label': say(label),
    onClick: () => setPage(target),
  });
  const steps = pagerSteps(page, pageCount, small ? PAGER_COUNT.small : PAGER_COUNT.normal);
  return (
    <div className={className}>
      <PaginationItem type="previous" {...linkTo(page - 1, ['上一页', 'Previous page'])} />
      {steps.map(({ page: target, gap }) => (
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
      ))}
      <PaginationItem type="next" {...linkTo(page + 1, ['下一页', 'Next page'])} />
    </div>
  );
}

/** The total, the page size and the numbered pages of the list around it. */
export function ListPagination(): ReactElement {
  const say = useSay();
  // react-admin hands these on to MUI's TablePagination, though its types leave them out.
  const wording = {
    labelRowsPerPage: say(['每页条数', 'Rows per page']),
    labelDisplayedRows: ({ count }: { count: number }) => say([`共 ${count} 条`, `Total ${count}`]),
  };
  return (
    <nav aria-label={say(['分页', 'Pages'])}>
      <AsOnDesktop>
        <Pagination
          actions={PageNumbers}
          rowsPerPageOptions={PAGE_SIZES.map((value) => ({
            value,
            label: say([`${value}条/页`, `${value} / page`]),
          }))}
          {...wording}
          slotProps={{ select: { variant: 'outlined' } }}
        />
      </AsOnDesktop>
    </nav>
  );
}

interface PagerProps {
  readonly page: number;
  readonly perPage: number;
  readonly total: number;
  readonly setPage: (page: number) => void;
  readonly setPerPage: (perPage: number) => void;
}

/** The same, for a table that keeps its own page. */
export function Pager(paging: PagerProps): ReactElement {
  // react-admin draws no pager for a page past the end, which an old address may name.
  const page = Math.min(paging.page, Math.ceil(paging.total / paging.perPage));
  return (
    <ListPaginationContext value={{ ...paging, page, isPending: false, resource: '' }}>
      <ListPagination />
    </ListPaginationContext>
  );
}

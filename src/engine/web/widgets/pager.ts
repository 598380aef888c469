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

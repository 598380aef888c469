import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { LoadFailure } from './LoadFailure';
import { LoadingLines } from './widgets/Placeholder';

/** Stands in for an answer that is on its way, or has failed. */
export function Awaited({ query }: { readonly query: UseQueryResult }): ReactElement {
  return query.error ? (
    <LoadFailure error={query.error} onRetry={() => void query.refetch()} />
  ) : (
    <LoadingLines />
  );
}

import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { call } from '../../dataProvider/client';
import { withId, type Case } from '../../protocol/programme';
import { LoadFailure } from '../../views/LoadFailure';
import { LoadingLines } from '../../widgets/Placeholder';

/** A call about one case, made again when the case or its review changes. */
export function useCaseCall<Data>(
  method: 'GET' | 'POST',
  path: string,
  row: Case,
): UseQueryResult<Data> {
  return useQuery({
    queryKey: [path, row.id, row.version, row.verify],
    queryFn: ({ signal }) => call<Data>(method, withId(path, row.id), { signal, quiet: true }),
    gcTime: 0,
  });
}

/** Stands in for an answer that is on its way, or has failed. */
export function Awaited({ query }: { readonly query: UseQueryResult }): ReactElement {
  return query.error ? (
    <LoadFailure error={query.error} onRetry={() => void query.refetch()} />
  ) : (
    <LoadingLines />
  );
}

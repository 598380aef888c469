import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { call } from '../../../../dataProvider/client';
import { withId, type Case } from '../../calls';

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

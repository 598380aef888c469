import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { call } from '../../../dataProvider/client';
import { withId } from '../../visits/calls';
import { SUPERVISION_CALLS, type SampleSheet } from '../calls';

export function useSampleSheet(id: number, print?: true): UseQueryResult<SampleSheet> {
  return useQuery({
    queryKey: [SUPERVISION_CALLS.sheet, id],
    queryFn: ({ signal }) =>
      call<SampleSheet>('GET', withId(SUPERVISION_CALLS.sheet, id), {
        query: { print },
        signal,
        quiet: true,
      }),
    gcTime: 0,
  });
}

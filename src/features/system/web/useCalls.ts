import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import type { CallReview } from '@/engine/core/review/calls';
import { SYSTEM_CALLS } from '../calls';

export const WHO_MAY_CALL: Label = ['谁能调用', 'Who may call'];

/** For an answer that stays the same while the server runs. */
export function useDescription<Data>(path: string): UseQueryResult<Data> {
  return useQuery({
    queryKey: [path],
    queryFn: ({ signal }) => call<Data>('GET', path, { signal, quiet: true }),
    staleTime: Infinity,
  });
}

export function useCalls(): UseQueryResult<CallReview[]> {
  return useDescription(SYSTEM_CALLS.calls);
}

// Supervision's reads. They show no toast on failure, since the screens show the error in place.
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { call } from '@/dataProvider/client';
import type { Query } from '@/engine/core/wire';
import { withId } from '@/features/visits/calls';
import {
  SUPERVISION_CALLS,
  type SampleSheet,
  type Sampling,
  type SupervisionResult,
} from '../calls';

function useAnswer<Answer>(path: string, id: number, query?: Query): UseQueryResult<Answer> {
  return useQuery({
    queryKey: [path, id],
    queryFn: ({ signal }) => call<Answer>('GET', withId(path, id), { query, signal, quiet: true }),
    // A form or sheet starts from the first answer it sees, which must not be a cached one.
    gcTime: 0,
  });
}

export function useSampling(modelId: number): UseQueryResult<Sampling> {
  return useAnswer(SUPERVISION_CALLS.sampling, modelId);
}

export function useSampleSheet(id: number, print?: true): UseQueryResult<SampleSheet> {
  return useAnswer(SUPERVISION_CALLS.sheet, id, { print });
}

export function useResult(id: number): UseQueryResult<SupervisionResult> {
  return useAnswer(SUPERVISION_CALLS.result, id);
}

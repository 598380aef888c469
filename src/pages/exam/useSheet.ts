import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { call } from '../../dataProvider/client';
import { PROGRAMME_CALLS, withId, type Sheet } from '../../protocol/programme';

/** A refetch that fails is silent, and leaves the sheet as it was. */
export function useSheet(modelId: number): UseQueryResult<Sheet> {
  return useQuery({
    queryKey: ['sheet', modelId],
    queryFn: ({ signal }) => call<Sheet>('GET', withId(PROGRAMME_CALLS.sheet, modelId), { signal, quiet: true }),
  });
}

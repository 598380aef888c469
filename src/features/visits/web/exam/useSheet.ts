import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { call } from '../../../../dataProvider/client';
import { PROGRAMME_CALLS, withId, type Sheet } from '../../calls';
import { answeredRows, forgetRows } from '../queue';

async function loadSheet(modelId: number, signal: AbortSignal): Promise<Sheet> {
  const known = [...answeredRows.get().values()].filter((row) => row.modelId === modelId);
  const sheet = await call<Sheet>('GET', withId(PROGRAMME_CALLS.sheet, modelId), {
    signal,
    quiet: true,
  });
  // A child who was known before this answer and is not in it has left the roster.
  const present = new Set(sheet.cases.map(({ id }) => id));
  forgetRows(known.map(({ id }) => id).filter((id) => !present.has(id)));
  return sheet;
}

/** A refetch that fails is silent, and leaves the sheet as it was. */
export function useSheet(modelId: number): UseQueryResult<Sheet> {
  return useQuery({
    queryKey: ['sheet', modelId],
    queryFn: ({ signal }) => loadSheet(modelId, signal),
  });
}

import type { UseQueryOptions } from '@tanstack/react-query';
import type { Label } from '../../../config/label';
import { dataProvider } from '../../../dataProvider';
import type { Option } from '../../../engine/core/wire/answer';
import { NONE } from '../calls';
import { readWorkload } from './calls';
import { kindLabel, namelessLabel, type Step } from './drill';

async function lookUp(
  { kind, id }: Step & { readonly id: number | string },
  modelTypeId: number,
  signal: AbortSignal,
): Promise<string | null | undefined> {
  if (kind === 'region') {
    return (await import('../../../config/regions')).regionNames(String(id)).at(-1);
  }
  if (kind === 'doctor') {
    // A doctor who works in the user's region may be in a directory that the user cannot read.
    const query = { modelTypeId, doctorId: Number(id), by: 'doctor' } as const;
    return (await readWorkload(query, signal)).list[0]?.name;
  }
  const meta = { lookup: true, wide: kind === 'hospital' };
  return (await dataProvider.getMany<Option>(kind, { ids: [Number(id)], meta, signal })).data[0]
    ?.name;
}

/** What a step of the trail is called. */
export async function nameOfStep(
  step: Step,
  modelTypeId: number,
  signal: AbortSignal,
): Promise<Label> {
  const { kind, id } = step;
  if (id === undefined) {
    // Not the whole country: the user's scope may be narrower.
    return ['全部地区', 'All regions'];
  }
  if (id === NONE) {
    return namelessLabel(kind);
  }
  const name = await lookUp({ kind, id }, modelTypeId, signal);
  const [zh, en] = kindLabel(kind);
  return name ? [name, name] : [`未找到的${zh}`, `${en} not found`];
}

export function stepNameQuery(step: Step, modelTypeId: number): UseQueryOptions<Label> {
  return {
    queryKey: ['stepName', step, modelTypeId],
    queryFn: ({ signal }) => nameOfStep(step, modelTypeId, signal),
    staleTime: Infinity,
  };
}

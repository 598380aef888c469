import NavigateNext from '@mui/icons-material/NavigateNext';
import { Breadcrumbs, Typography } from '@mui/material';
import { useQueries, type UseQueryOptions } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Link } from 'react-admin';
import { useSession } from '@/authProvider/session';
import type { Label } from '@/config';
import { dataProvider } from '@/dataProvider';
import type { Option } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import { NONE } from '../calls';
import { addressAfter, type Request } from './address';
import { backTo, drillSteps, kindLabel, namelessLabel, type Step } from './drill';
import { readRegionNames, readWorkload } from './queries';

async function lookUp(
  { kind, id }: Step & { readonly id: number | string },
  modelTypeId: number,
  signal: AbortSignal,
): Promise<string | null | undefined> {
  if (kind === 'region') {
    return (await readRegionNames({ regionCode: String(id) }, signal))[id];
  }
  if (kind === 'doctor') {
    // The user may have no right to read this doctor's record, so the name comes from the statistics.
    const query = { modelTypeId, doctorId: Number(id), by: 'doctor' } as const;
    return (await readWorkload(query, signal)).list[0]?.name;
  }
  const meta = { lookup: true, wide: kind === 'hospital' };
  return (await dataProvider.getMany<Option>(kind, { ids: [Number(id)], meta, signal })).data[0]
    ?.name;
}

/** Looks up the name of the region, hospital, school, doctor or model at a step. */
export async function fetchStepName(
  step: Step,
  modelTypeId: number,
  signal: AbortSignal,
): Promise<Label> {
  const { kind, id } = step;
  if (id === undefined) {
    // "Whole country" would mislead, since the user's scope may be narrower.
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
    queryFn: ({ signal }) => fetchStepName(step, modelTypeId, signal),
    staleTime: Infinity,
  };
}

/** Where the user has drilled to. Each earlier step leads back. */
export function DrillPath(request: Request): ReactElement {
  const { view, selection } = request;
  const say = useSay();
  const steps = drillSteps(selection, useSession().viewer.territory);
  const names = useQueries({
    queries: steps.map((step) => stepNameQuery(step, selection.modelTypeId)),
  });
  return (
    <Breadcrumbs
      aria-label={say(['统计范围', 'Drill path'])}
      separator={<NavigateNext fontSize="small" />}
      sx={{ overflowWrap: 'anywhere', '& .MuiBreadcrumbs-separator': { mx: 0.25 } }}
    >
      {steps.map((step, index) => {
        const name = say(names[index]?.data ?? kindLabel(step.kind));
        const next = steps[index + 1];
        return next ? (
          <Link key={index} to={addressAfter(request, backTo(view, step, next))}>
            {name}
          </Link>
        ) : (
          <Typography
            key={index}
            variant="subtitle1"
            component="span"
            color="textPrimary"
            aria-current="location"
          >
            {name}
          </Typography>
        );
      })}
    </Breadcrumbs>
  );
}

import ExpandLess from '@mui/icons-material/ExpandLess';
import ExpandMore from '@mui/icons-material/ExpandMore';
import { Box, Button, Stack } from '@mui/material';
import { useInfiniteQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { authorLabel, formatTime, labelOf, roles } from '@/config';
import type { Resource, Row } from '../../core/resource';
import type { Page, Step } from '../../core/wire';
import { useApi } from '../api/providers';
import { useSay } from '../i18n/say';
import { ChoiceChip } from '../widgets/marks';
import { LoadFailure, LoadingLines } from '../widgets/Placeholder';
import { ChangeTable } from './ChangeTable';

interface Props {
  readonly resource: Resource;
  readonly row: Row;
}

function StepView({ step }: { readonly step: Step }): ReactElement {
  const { at, actor, role, hospital, phone, story } = step;
  const say = useSay();
  const who = role && [say(labelOf(roles, role)), hospital, phone].filter(Boolean).join(' · ');
  return (
    <li>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, mb: 0.75 }}>
        <ChoiceChip choice={story.deed} />
        <span>{say(authorLabel(actor))}</span>
        {who && <Box sx={{ color: 'text.secondary' }}>{who}</Box>}
        <Box component="time" dateTime={at} sx={{ color: 'text.secondary' }}>
          {formatTime(at)}
        </Box>
      </Box>
      <ChangeTable story={story} />
    </li>
  );
}

function Steps({ resource, row }: Props): ReactElement {
  const say = useSay();
  const api = useApi();
  const path = `${resource.api}/${row.id}/changes`;
  const { data, error, refetch, hasNextPage, fetchNextPage } = useInfiniteQuery({
    // The whole row, since a review or another computed change leaves the version as it was.
    queryKey: [path, row],
    queryFn: ({ pageParam: page, signal }) =>
      api.call<Page<Step>>('GET', path, { query: { page }, signal, quiet: true }),
    initialPageParam: 1,
    getNextPageParam: ({ total }, pages) =>
      pages.flatMap(({ list }) => list).length < total ? pages.length + 1 : undefined,
    gcTime: 0,
  });
  if (!data) {
    return error ? <LoadFailure error={error} onRetry={() => void refetch()} /> : <LoadingLines />;
  }
  // A change made meanwhile pushes a step on to the next page.
  const steps = new Map(data.pages.flatMap(({ list }) => list).map((step) => [step.id, step]));
  return (
    <Stack
      component="ol"
      spacing={2}
      aria-label={say(['变更记录', 'Change history'])}
      sx={{ listStyle: 'none', m: 0, mt: 1, p: 0, typography: 'body2' }}
    >
      {[...steps.values()].map((step) => (
        <StepView key={step.id} step={step} />
      ))}
      {steps.size === 0 && <li>{say(['没有变更记录', 'No changes are on record'])}</li>}
      {hasNextPage && (
        <li>
          <Button variant="text" onClick={() => void fetchNextPage()}>
            {say(['更早的记录', 'Earlier changes'])}
          </Button>
        </li>
      )}
    </Stack>
  );
}

/** A record's changes, newest first. They are fetched when asked for, since that counts as a read. */
export function ChangeHistory(props: Props): ReactElement {
  const say = useSay();
  const [open, setOpen] = useState(false);
  return (
    <div>
      <Button
        variant="text"
        aria-expanded={open}
        endIcon={open ? <ExpandLess /> : <ExpandMore />}
        sx={{ ml: -1, px: 1 }}
        onClick={() => setOpen(!open)}
      >
        {say(['变更记录', 'Change history'])}
      </Button>
      {open && <Steps {...props} />}
    </div>
  );
}

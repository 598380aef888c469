// The visits kept on the device, and the button that fetches those of the coming days.
import { Alert, Button, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { LinkBase } from 'react-admin';
import { useSession } from '@/authProvider/session';
import { formatTime, Role, type Label } from '@/config';
import { COMING_DAYS } from '@/dental/kept';
import { useObserved } from '@/engine/web/browser/observable';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { useTab } from '@/engine/web/useTab';
import { keptSamples } from '@/features/supervision/web';
import {
  currentVisits,
  fetchComing,
  keptSheets,
  keptVisits,
  StorageWarning,
  WAITING_PATH,
  type KeptVisit,
} from '@/features/visits/web';
import { Line, LinkButton } from './Line';
import { Panel } from './ListPanel';

const TITLE: Label = ['本机保存的检查', 'Kept on this device'];

const NONE: Label = [
  `还没有保存。出发前下载今后 ${COMING_DAYS} 天的检查，没有网络也能录入。`,
  `Nothing yet. Fetch the next ${COMING_DAYS} days' visits before you set out, and work with no network.`,
];
const NO_WORKER: Label = [
  '本站未使用 HTTPS（或浏览器不支持），断网时不能启动或刷新页面。已打开的页面仍可继续录入，记录联网后上传。',
  'This site is not on HTTPS, or the browser cannot install it, so it cannot start or reload offline. An open page goes on working, and its saves wait.',
];
const NOT_READY: Label = [
  '离线启动还没准备好，请保持联网。此提示一直不消失时，请刷新页面。',
  'Not ready to start offline yet. Stay on the network, and reload if this stays.',
];

/** Why the app would not start without the network, if it would not. */
function StartWarning(): ReactNode {
  const say = useSay();
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  const { data: ready } = useQuery({
    queryKey: ['service worker'],
    queryFn: async () => Boolean(await workers?.ready),
  });
  return (
    !ready && (
      <Alert severity={workers ? 'info' : 'warning'} role="note" sx={{ mb: 1.5 }}>
        {say(workers ? NOT_READY : NO_WORKER)}
      </Alert>
    )
  );
}

function KeptLine({ visit }: { readonly visit: KeptVisit }): ReactNode {
  const say = useSay();
  const { kind, title, address, dates, caseIds, fetchedAt } = visit;
  const at = formatTime(new Date(fetchedAt).toISOString()).slice(0, 16);
  return (
    <Line title={title} action={<LinkButton to={address} label={['打开', 'Open']} />}>
      {kind === keptSamples.name && <span>{say(['督导复核', 'Re-examination'])}</span>}
      {dates && <span>{[...new Set(dates)].join(' – ')}</span>}
      <span>{say([`${caseIds.length} 人`, `Children: ${caseIds.length}`])}</span>
      <span>{say([`${at} 下载`, `Fetched ${at}`])}</span>
    </Line>
  );
}

function byDate(one: KeptVisit, other: KeptVisit): number {
  return (one.dates?.[0] ?? one.until).localeCompare(other.dates?.[0] ?? other.until);
}

export function KeptPanel(): ReactNode {
  const say = useSay();
  const { viewer } = useSession();
  const { active } = useTab();
  const visits = useObserved(keptVisits) ?? [];
  useEffect(() => void currentVisits().catch(() => undefined), [active]);
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => fetchComing([keptSheets, keptSamples]),
    onSuccess: (count) =>
      count > 0
        ? toast(say([`已下载 ${count} 项检查`, `Visits fetched: ${count}`]), 'success')
        : toast(
            say([`今后 ${COMING_DAYS} 天没有安排`, `No visits in the next ${COMING_DAYS} days`]),
            'info',
          ),
  });
  if (viewer.role !== Role.doctor && visits.length === 0) {
    return null;
  }
  return (
    <Panel
      component="section"
      aria-label={say(TITLE)}
      sx={{
        header: { flexWrap: 'wrap', gap: 1, py: 0.75 },
        '@media (pointer: coarse)': { '.MuiButton-root': { minHeight: 44 } },
      }}
    >
      <header>
        <Typography component="h2" variant="h6">
          {say(TITLE)}
        </Typography>
        <Button component={LinkBase} to={WAITING_PATH}>
          {say(['待上传记录', 'Waiting work'])}
        </Button>
        <Button variant="outlined" loading={isPending} onClick={() => mutate()}>
          {say(
            viewer.role === Role.doctor
              ? ['下载近期检查', 'Fetch coming visits']
              : ['重新下载', 'Fetch again'],
          )}
        </Button>
      </header>
      {error && (
        <Alert severity="error" sx={{ mb: 1.5 }}>
          {error.message}
        </Alert>
      )}
      {visits.length > 0 && <StartWarning />}
      {visits.length > 0 && <StorageWarning />}
      {visits.length === 0 ? (
        <Typography className="empty" color="textSecondary">
          {say('serviceWorker' in navigator ? NONE : NO_WORKER)}
        </Typography>
      ) : (
        <ul>
          {visits.toSorted(byDate).map((visit) => (
            <KeptLine key={visit.key} visit={visit} />
          ))}
        </ul>
      )}
    </Panel>
  );
}

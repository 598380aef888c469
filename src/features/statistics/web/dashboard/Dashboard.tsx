// The wall dashboard. It runs without the admin's scripts, and is sized in rem to scale with the screen.
import { keepPreviousData, QueryClientProvider, useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { formatTime, type Label } from '@/config';
import { newQueryClient } from '@/dataProvider/queryCache';
import { Code } from '@/engine/core/wire';
import { ApiError } from '@/engine/web/api/ApiError';
import { Logo } from '@/engine/web/browser/Logo';
import { currentDeployment } from '@/engine/web/browser/site';
import { useFullscreen } from '@/engine/web/browser/useFullscreen';
import { say as sayNow, useSay } from '@/engine/web/i18n/say';
import type { WallChoices } from '../../calls';
import { FILTER_LABELS, type Choices } from '../address';
import { regionsDownTo } from '../drill';
import { NO_MODEL_TYPE, WHOLE_COUNTRY, yearLabel } from '../wording';
import { readBoard, readWall, useSubject, type Board, type Subject } from './board';
import { Panels } from './Panels';
import './dashboard.css';
import './panels.css';

function Header({ left, right }: { left?: ReactNode; right?: ReactNode }): ReactElement {
  const say = useSay();
  const { label, toggle } = useFullscreen();
  const title = say(currentDeployment().title);
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <header className="wall-header">
      <h1>
        <Logo size={40} />
        {title}
      </h1>
      <div className="wall-controls">{left}</div>
      <div className="wall-controls">
        {right}
        <button type="button" onClick={toggle}>
          {say(label)}
        </button>
      </div>
    </header>
  );
}

type Offer = WallChoices & Choices;

interface ControlsProps {
  readonly choices: Offer;
  readonly subject: Subject;
  /** What is on show, once it is known. */
  readonly board: Board | undefined;
  readonly onChange: (change: Partial<Subject>) => void;
}

function Controls({ choices, subject, board, onChange }: ControlsProps): ReactElement {
  const say = useSay();
  const shownYear = subject.year ?? board?.year;
  return (
    <>
      <select
        aria-label={say(FILTER_LABELS.modelTypeId)}
        value={subject.modelTypeId}
        onChange={({ target }) => onChange({ modelTypeId: Number(target.value) })}
      >
        {choices.modelTypes.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      {shownYear !== undefined && (
        <select
          aria-label={say(FILTER_LABELS.year)}
          value={shownYear}
          onChange={({ target }) => onChange({ year: Number(target.value) })}
        >
          {[...new Set([...choices.years, shownYear])].map((each) => (
            <option key={each} value={each}>
              {say(yearLabel(each))}
            </option>
          ))}
        </select>
      )}
      <nav aria-label={say(FILTER_LABELS.regionCode)}>
        {regionsDownTo(subject.regionCode, choices.territory).map((regionCode) => (
          <button
            key={regionCode ?? ''}
            type="button"
            aria-current={regionCode === subject.regionCode && 'location'}
            onClick={() => onChange({ regionCode })}
          >
            {regionCode ? (board?.regionNames[regionCode] ?? '…') : say(WHOLE_COUNTRY)}
          </button>
        ))}
      </nav>
    </>
  );
}

function Freshness({ updatedAt, failure }: { updatedAt: number; failure?: string }): ReactNode {
  const say = useSay();
  // `updatedAt` is zero until there are figures.
  const time = updatedAt > 0 && formatTime(new Date(updatedAt).toISOString());
  if (failure !== undefined) {
    return (
      <p role="alert" className="wall-freshness stale" title={failure}>
        {say(['无法更新，将自动重试', 'Cannot refresh; retrying'])}
        {time && say([`。数据截至 ${time}`, `. As of ${time}`])}
      </p>
    );
  }
  return (
    time && (
      <p className="wall-freshness">
        {say([`每分钟更新 · ${time}`, `Updated every minute · ${time}`])}
      </p>
    )
  );
}

const LIVE = { refetchInterval: 60_000, refetchOnWindowFocus: true };

function Message({ title, children }: { title: Label; children?: ReactNode }): ReactElement {
  const say = useSay();
  return (
    <main className="wall-message">
      <h2>{say(title)}</h2>
      <p>{children}</p>
    </main>
  );
}

function reasonFor(error: Error): string {
  return error instanceof ApiError
    ? error.message
    : sayNow(['服务器没有及时响应', 'The server did not answer in time.']);
}

function Waiting({ error }: { readonly error: Error | null }): ReactElement {
  return error ? (
    <Message title={['加载失败', 'Could not load']}>{reasonFor(error)}</Message>
  ) : (
    <Message title={['正在加载…', 'Loading…']} />
  );
}

function LiveBoard(choices: Offer): ReactElement {
  const [subject, change] = useSubject(choices);
  const { data, error, dataUpdatedAt, isPlaceholderData } = useQuery({
    queryKey: ['board', subject],
    queryFn: ({ signal }) => readBoard(subject, signal),
    placeholderData: keepPreviousData,
    ...LIVE,
  });
  return (
    <>
      <Header
        left={<Controls choices={choices} subject={subject} board={data} onChange={change} />}
        right={
          <Freshness updatedAt={dataUpdatedAt} failure={error ? reasonFor(error) : undefined} />
        }
      />
      {data ? (
        <Panels
          board={data}
          busy={isPlaceholderData}
          onRegion={(regionCode) => change({ regionCode })}
        />
      ) : (
        <Waiting error={error} />
      )}
    </>
  );
}

function Wall(): ReactElement {
  const say = useSay();
  const { data, error } = useQuery({
    queryKey: ['choices'],
    queryFn: ({ signal }) => readWall<WallChoices>('choices', signal),
    ...LIVE,
  });
  // Figures stay through an outage, but not once the link is revoked.
  const choices = error instanceof ApiError && error.status === Code.notFound ? undefined : data;
  const [first, ...others] = choices?.modelTypes ?? [];
  return choices && first ? (
    <LiveBoard {...choices} modelTypes={[first, ...others]} />
  ) : (
    <>
      <Header />
      {choices ? (
        <Message title={NO_MODEL_TYPE.title}>{say(NO_MODEL_TYPE.detail)}</Message>
      ) : (
        <Waiting error={error} />
      )}
    </>
  );
}

export function Dashboard(): ReactElement {
  const [queries] = useState(newQueryClient);
  useEffect(() => {
    // A browser does not reload for a new link that differs only after the #.
    const reload = (): void => location.reload();
    addEventListener('hashchange', reload);
    return () => removeEventListener('hashchange', reload);
  }, []);
  return (
    <QueryClientProvider client={queries}>
      <div className="wall">
        <Wall />
      </div>
    </QueryClientProvider>
  );
}

// The wall screen. It stands outside the admin's frame, and is sized in rem, which follows the screen.
import { keepPreviousData, QueryClientProvider, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useSession } from '../../../../authProvider/session';
import type { Label } from '../../../../config/label';
import { ApiError } from '../../../../engine/web/api/ApiError';
import { useSay } from '../../../../engine/web/i18n/say';
import { newQueryClient } from '../../../../layout/tabs/useTabQueries';
import type { Choices } from '../address';
import { NO_MODEL_TYPE } from '../wording';
import { readBoard } from './board';
import { Controls, Freshness, Header } from './Header';
import { Panels } from './Panels';
import { useSubject } from './useSubject';
import './dashboard.css';
import './panels.css';

const REFRESH_MS = 60_000;
/** A call that hangs must not leave old figures looking current. */
const PATIENCE_MS = 45_000;

function Message({ title, children }: { title: Label; children?: ReactNode }): ReactElement {
  const say = useSay();
  return (
    <main className="wall-message">
      <h2>{say(title)}</h2>
      <p>{children}</p>
    </main>
  );
}

function Live(choices: Choices): ReactElement {
  const say = useSay();
  const [subject, change] = useSubject(choices);
  const { data, error, dataUpdatedAt, isPlaceholderData } = useQuery({
    queryKey: ['board', subject],
    queryFn: ({ signal }) =>
      readBoard(subject, AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)])),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
    refetchOnWindowFocus: true,
  });
  const reason =
    error instanceof ApiError
      ? error.message
      : say(['服务器没有及时响应', 'The server did not answer in time.']);
  return (
    <>
      <Header
        left={<Controls choices={choices} subject={subject} year={data?.year} onChange={change} />}
        right={<Freshness updatedAt={dataUpdatedAt} failure={error ? reason : undefined} />}
      />
      {data && (
        <Panels
          board={data}
          busy={isPlaceholderData}
          onRegion={(regionCode) => change({ regionCode })}
        />
      )}
      {!data && error && <Message title={['加载失败', 'Could not load']}>{reason}</Message>}
      {!data && !error && <Message title={['正在加载…', 'Loading…']} />}
    </>
  );
}

export function Dashboard(): ReactElement {
  const say = useSay();
  const [queries] = useState(newQueryClient);
  const { dictionaries, viewer } = useSession();
  const [first, ...others] = dictionaries.viewableModelTypes;
  return (
    <QueryClientProvider client={queries}>
      <div className="wall">
        {first ? (
          <Live modelTypes={[first, ...others]} territory={viewer.territory} />
        ) : (
          <>
            <Header />
            <Message title={NO_MODEL_TYPE.title}>{say(NO_MODEL_TYPE.detail)}</Message>
          </>
        )}
      </div>
    </QueryClientProvider>
  );
}

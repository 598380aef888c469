// What both of the guardian's pages do first: fetch what their link opens, in the reader's language.
import { useEffect, useState, type ReactNode } from 'react';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import { Code } from '@/engine/core/wire';
import type { ApiError } from '@/engine/web/api/ApiError';
import { useSay } from '@/engine/web/i18n/say';
import { keyInAddress, PARENT_PAGES, ParentFrame, ParentMessage } from '@/features/families/web';

const TITLE: Label = ['知情同意回执', 'Consent slip'];

export function ownPath(path: string): string {
  return path.replace(':token', keyInAddress());
}

interface Props<Data> {
  readonly path: string;
  /** Shown whether or not the link opens. */
  readonly above?: ReactNode;
  readonly children: (data: Data, replace: (data: Data) => void, reload: () => void) => ReactNode;
}

export function Opened<Data>({ path, above, children }: Props<Data>): ReactNode {
  const say = useSay();
  const [data, setData] = useState<Data>();
  const [error, setError] = useState<ApiError>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    call<Data>('GET', ownPath(path), { quiet: true }).then(setData, setError);
  }, [path, say, tries]);
  const reload = (): void => {
    setError(undefined);
    setTries(tries + 1);
  };
  // What has been filled in stays on show if a later fetch fails.
  if (data) {
    return (
      <ParentFrame title={TITLE}>
        {above}
        {children(data, setData, reload)}
      </ParentFrame>
    );
  }
  return (
    <ParentFrame title={TITLE}>
      {above}
      {error ? (
        <ParentMessage
          title={say(['现在不能填写回执', 'No answer can be given now'])}
          text={error.message}
        >
          {error.status === Code.notFound ? (
            <a className="button" href={PARENT_PAGES.lookup}>
              {say(['用证件号查询结果', 'Look up a result by ID number'])}
            </a>
          ) : (
            <button type="button" className="button" onClick={reload}>
              {say(['重试', 'Try again'])}
            </button>
          )}
        </ParentMessage>
      ) : (
        <p className="parent-card" role="status">
          {say(['正在读取…', 'Loading…'])}
        </p>
      )}
    </ParentFrame>
  );
}

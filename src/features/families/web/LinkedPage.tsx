import { useEffect, useState, type ReactNode } from 'react';
import { call } from '@/dataProvider/client';
import type { Report } from '@/dental/report';
import { Code } from '@/engine/core/wire';
import type { ApiError } from '@/engine/web/api/ApiError';
import { useSay } from '@/engine/web/i18n/say';
import { DEAD_LINK, REPORT_CALLS } from '../calls';
import { keyInAddress } from './addresses';
import { ParentFrame, ParentMessage, ParentReport, type ReportPageProps } from './ParentFrame';

function Failure({ error }: { readonly error: ApiError }): ReactNode {
  const say = useSay();
  const dead = error.status === Code.notFound;
  return (
    <ParentMessage
      title={say(['无法查看结果', 'The result cannot be shown'])}
      text={dead ? say(DEAD_LINK) : error.message}
    >
      {!dead && (
        <button type="button" className="button filled" onClick={() => location.reload()}>
          {say(['重试', 'Try again'])}
        </button>
      )}
    </ParentMessage>
  );
}

/** What the QR code on a result notice opens. */
export function LinkedPage(parts: ReportPageProps): ReactNode {
  const say = useSay();
  const [report, setReport] = useState<Report>();
  const [error, setError] = useState<ApiError>();
  useEffect(() => {
    const path = REPORT_CALLS.byToken.replace(':token', keyInAddress());
    call<Report>('GET', path, { quiet: true }).then(setReport, setError);
  }, []);
  return (
    <ParentFrame>
      {report && <ParentReport {...parts} report={report} reportKey={{ token: keyInAddress() }} />}
      {error && <Failure error={error} />}
      {!report && !error && (
        <p className="parent-card" role="status">
          {say(['正在读取结果…', 'Fetching the result…'])}
        </p>
      )}
    </ParentFrame>
  );
}

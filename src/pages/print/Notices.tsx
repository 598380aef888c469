import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call } from '../../dataProvider/client';
import { useSay } from '../../i18n/say';
import { withId } from '../../protocol/programme';
import { REPORT_CALLS, type Notice } from '../../protocol/reports';
import { LinkCode } from '../report/LinkCode';
import { ReportFacts, ReportView } from '../report/ReportView';
import { Awaited } from '../report/useCaseCall';
import { ChildPaper, type PaperProps } from './Paper';
import { PAPERS } from './papers';

/** A result notice for each child. */
export function Notices({ sheet, cases }: PaperProps): ReactNode {
  const say = useSay();
  const path = withId(REPORT_CALLS.notices, sheet.model.id);
  const query = useQuery({
    queryKey: [path],
    queryFn: ({ signal }) => call<Notice[]>('POST', path, { signal, quiet: true }),
    gcTime: 0,
  });
  if (!query.data) {
    return <Awaited query={query} />;
  }
  const byCase = new Map(query.data.map((notice) => [notice.caseId, notice]));
  const telephone = sheet.hospitalTelephone;
  return cases.map((row) => {
    const notice = byCase.get(row.id);
    return (
      notice && (
        <ChildPaper key={row.id} sheet={sheet} title={PAPERS.p3} row={row}>
          <div className="notice-head">
            <div>
              <p className="notice-name">{notice.report.name}</p>
              <ReportFacts report={notice.report} />
            </div>
            <figure>
              <LinkCode token={notice.token} size={104} />
              <figcaption>
                {say(['扫码查看，请勿转发', 'Scan to view. Keep it private'])}
              </figcaption>
            </figure>
          </div>
          <ReportView report={notice.report} />
          {telephone && (
            <p className="notice-foot">
              {say([`咨询电话：${telephone}`, `For questions, call ${telephone}`])}
            </p>
          )}
        </ChildPaper>
      )
    );
  });
}

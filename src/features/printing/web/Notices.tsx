import type { ReactNode } from 'react';
import { useSay } from '../../../engine/web/i18n/say';
import { LinkCode, ReportFacts, ReportView } from '../../families/web';
import { ChildPaper, type PaperProps } from './Paper';
import { PAPERS } from './papers';

/** A result notice for each child. */
export function Notices({ sheet, cases, notices }: PaperProps): ReactNode {
  const say = useSay();
  const byCase = new Map(notices.map((notice) => [notice.caseId, notice]));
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

import type { ReactNode } from 'react';
import { roundLabel } from '../../../dental/form';
import type { Report } from '../../../dental/report';
import { useSay } from '../../../engine/web/i18n/say';
import { ReportFacts, ReportView } from '../../visits/web/cases/ReportView';

export function ParentReport({ report }: { readonly report: Report }): ReactNode {
  const say = useSay();
  const { name, hospitalTelephone } = report;
  return (
    <>
      <article className="parent-card">
        <h1>{say([`${name}的口腔检查结果`, `Dental exam of ${name}`])}</h1>
        <p className="parent-lead">{say(roundLabel(report))}</p>
        <ReportView report={report} />
      </article>
      <div className="parent-card">
        <ReportFacts report={report} />
        {hospitalTelephone && (
          <a className="button" href={`tel:${hospitalTelephone}`}>
            {say([`咨询医院 ${hospitalTelephone}`, `Call the hospital: ${hospitalTelephone}`])}
          </a>
        )}
      </div>
    </>
  );
}

import { useState, type ReactNode } from 'react';
import type { Report } from '../../../dental/report';
import { isIdCard } from '../../../engine/core/formats';
import { useSay } from '../../../engine/web/i18n/say';
import { keyInAddress } from './addresses';
import { ParentFrame, ParentMessage } from './ParentFrame';
import { ParentReport } from './ParentReport';
import { ProofForm } from './ProofForm';

function Exams({ reports }: { readonly reports: readonly Report[] }): ReactNode {
  const say = useSay();
  const [chosen, setChosen] = useState(reports[0]);
  return (
    <>
      {reports.length > 1 && (
        <nav className="parent-exams" aria-label={say(['历次检查', 'Exams'])}>
          {reports.map((report, index) => (
            <button
              key={index}
              type="button"
              className={report === chosen ? 'button filled' : 'button'}
              aria-pressed={report === chosen}
              onClick={() => setChosen(report)}
            >
              {report.examDate} {report.modelTypeName}
            </button>
          ))}
        </nav>
      )}
      {chosen && <ParentReport report={chosen} />}
    </>
  );
}

function Lookup({ idCard }: { readonly idCard: string }): ReactNode {
  const [reports, setReports] = useState<Report[]>();
  return reports ? <Exams reports={reports} /> : <ProofForm idCard={idCard} onFound={setReports} />;
}

/** Every result of the child whose ID number is in the address. Nothing is kept past a reload. */
export function LookupPage(): ReactNode {
  const say = useSay();
  const idCard = keyInAddress().toUpperCase();
  return (
    <ParentFrame>
      {isIdCard(idCard) ? (
        <Lookup idCard={idCard} />
      ) : (
        <ParentMessage
          title={say(['无法查询', 'The result cannot be looked up'])}
          text={say([
            '网址中的身份证号不正确。请核对后重试，或扫描结果通知单上的二维码。',
            'The ID number in this address is not valid. Check it, or scan the code on the result notice.',
          ])}
        />
      )}
    </ParentFrame>
  );
}

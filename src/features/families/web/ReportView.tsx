// A report as parents read it. It uses no MUI, since their pages and the printed notice show it.
import type { ReactNode } from 'react';
import { genders, labelOf, type Label } from '@/config';
import { classLabel, documentTypes } from '@/dental/child';
import type { Report } from '@/dental/report';
import {
  aftercareHeading,
  reportAdvice,
  reportHeadline,
  reportSummary,
} from '@/dental/reportWords';
import { sittingWords } from '@/dental/treatments';
import { useSay } from '@/engine/web/i18n/say';
import { ToothChart, ToothLegend } from '@/features/visits/web';
import './report.css';

interface Props {
  readonly report: Report;
}

/** Who was examined, where and when. */
export function ReportFacts({ report }: Props): ReactNode {
  const say = useSay();
  const { age, grade, className, sittings, documentType } = report;
  const gender = labelOf(genders, report.gender);
  const facts: [Label, string | null][] = [
    [
      ['性别年龄', 'Child'],
      age === null ? null : say([`${gender[0]}，${age} 岁`, `${gender[1]}, aged ${age}`]),
    ],
    [['身份证号', 'ID number'], report.idCard],
    [documentType ? labelOf(documentTypes, documentType) : ['', ''], report.documentNumber],
    [['学校', 'School'], report.schoolName],
    [
      ['班级', 'Class'],
      grade || className ? say(classLabel(report.schoolType, grade, className)) : null,
    ],
    [['检查医院', 'Hospital'], report.hospitalName],
    [['检查医生', 'Examiner'], report.examinerName],
    [['检查日期', 'Examined'], report.examDate],
    ...sittings.map((sitting, index): [Label, string] =>
      sittings.length > 1
        ? [[`第 ${index + 1} 次操作`, `Sitting ${index + 1}`], say(sittingWords(sitting))]
        : [['操作', 'Treated'], say(sittingWords({ ...sitting, teeth: [] }))],
    ),
  ];
  return (
    <dl className="report-facts">
      {facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label[1]}>
            <dt>{say(label)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Sentences({ all }: { readonly all: readonly Label[] }): ReactNode {
  const say = useSay();
  return (
    <ul className="report-sentences">
      {all.map((sentence) => (
        <li key={sentence[0]}>{say(sentence)}</li>
      ))}
    </ul>
  );
}

/** `children` follow the headline. */
export function ReportView({
  report,
  children,
}: Props & { readonly children?: ReactNode }): ReactNode {
  const say = useSay();
  const { tone, text } = reportHeadline(report);
  const aftercare = aftercareHeading(report);
  return (
    <div className="report">
      <p className="report-headline" data-tone={tone}>
        {say(text)}
      </p>
      {children}
      {report.interim && (
        <p className="report-interim">
          {say([
            '这是阶段性结果：检查已完成，封闭或涂氟还没有做完，做完后结果会更新。',
            'This is an interim result: the exam is done, and it will be updated after the treatment.',
          ])}
        </p>
      )}
      <section className="report-findings">
        <h2>{say(['检查结果', 'What we found'])}</h2>
        <Sentences all={reportSummary(report)} />
      </section>
      <div className="report-chart">
        <ToothChart teeth={report.teeth} />
        <ToothLegend teeth={report.teeth} />
      </div>
      <section>
        <h2>{say(['医生建议', 'What to do'])}</h2>
        <Sentences all={reportAdvice(report)} />
      </section>
      {report.aftercare && aftercare && (
        <section>
          <h2>{say(aftercare)}</h2>
          <p>{report.aftercare}</p>
        </section>
      )}
    </div>
  );
}

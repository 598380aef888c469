// The papers that go home with each child: the letter before the visit, and the result after it.
import type { ReactElement, ReactNode } from 'react';
import type { Label } from '@/config';
import { contraindications, isDeclined } from '@/dental/case';
import { classLabel } from '@/dental/child';
import { Programme } from '@/dental/form';
import { declinedWords, treatmentName } from '@/dental/reportWords';
import { useSay } from '@/engine/web/i18n/say';
import { LinkCode, ReportFacts, ReportView } from '@/features/families/web';
import type { Case, Sheet } from '@/features/visits/calls';
import { ChildPaper, Lines, Tick, type PaperProps } from './Paper';
import { PAPERS } from './papers';

interface Props {
  readonly sheet: Sheet;
  readonly row: Case;
}

function Letter({ sheet, row }: Props): ReactElement {
  const say = useSay();
  const { model, modelType, hospitalTelephone } = sheet;
  const { startDate, endDate } = model;
  const hospital = String(model.names.hospitalId);
  const [zh, en] = treatmentName(sheet.form.programme);
  const letter =
    modelType.letter ??
    say([
      `经您同意，医生会为适合的孩子做${zh}。`,
      `If you agree and it suits your child, the dentist will apply ${en}.`,
    ]);
  const days: Label =
    startDate === endDate
      ? [startDate, `on ${startDate}`]
      : [`${startDate} 至 ${endDate}`, `between ${startDate} and ${endDate}`];
  return (
    <div className="letter">
      <p>{say([`${row.name}的家长，您好：`, `Dear parent of ${row.name},`])}</p>
      <p>
        {say([
          `${hospital}将于 ${days[0]} 为孩子做口腔检查。`,
          `${hospital} will examine your child's teeth ${days[1]}.`,
        ])}
      </p>
      {letter
        .split('\n')
        .filter((paragraph) => paragraph.trim())
        .map((paragraph, index) => (
          <p key={index}>{paragraph}</p>
        ))}
      {isDeclined(row) && (
        <p>
          <b>{say(declinedWords([zh, en]))}</b>
        </p>
      )}
      {hospitalTelephone && (
        <p>
          {say([
            `如有疑问，请致电 ${hospitalTelephone}。`,
            `For questions, call ${hospitalTelephone}.`,
          ])}
        </p>
      )}
    </div>
  );
}

function Slip({ sheet, row }: Props): ReactElement {
  const say = useSay();
  const [zh, en] = treatmentName(sheet.form.programme);
  return (
    <section className="slip">
      <p className="slip-cut">
        {say(['请沿虚线剪下，填好后交回', 'Cut along the line, fill in and return'])}
      </p>
      <h2>{say(['知情同意回执', 'Consent slip'])}</h2>
      <p>
        <b>{row.name}</b> · {say(classLabel(row.schoolType, row.grade, row.className))} ·{' '}
        {say([`${row.birthDate} 出生`, `born ${row.birthDate}`])}
      </p>
      <p>
        {say(['我已阅读告家长书，', 'I have read the letter, and '])}
        <Tick label={[`同意孩子做${zh}`, `agree to ${en}`]} />
        <Tick label={['不同意', 'do not agree']} />
      </p>
      {sheet.form.programme === Programme.fluoride && (
        <p>
          {say(['孩子目前有：', 'My child has: '])}
          {contraindications.map(({ value, label }) => (
            <Tick key={value} label={label} />
          ))}
          <Tick label={['以上都没有', 'None of these']} />
        </p>
      )}
      <Lines all={[[['家长签名', 'Signature']], [['联系电话', 'Phone']], [['日期', 'Date']]]} />
    </section>
  );
}

/** A letter with its consent slip for each child. */
export function Letters({ sheet, cases }: PaperProps): ReactNode {
  return cases.map((row) => (
    <ChildPaper key={row.id} sheet={sheet} title={PAPERS.p1} row={row}>
      <Letter sheet={sheet} row={row} />
      <Slip sheet={sheet} row={row} />
    </ChildPaper>
  ));
}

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

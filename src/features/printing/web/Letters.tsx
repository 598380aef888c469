// The papers that go home with each child: the letter before the visit, and the result after it.
import type { ReactElement, ReactNode } from 'react';
import { today, type Label } from '@/config';
import { contraindications, isDeclined } from '@/dental/case';
import { classLabel } from '@/dental/child';
import { Programme } from '@/dental/form';
import { consentQuestions, letterFacts, letterParagraphs, returnDate } from '@/dental/letter';
import { declinedWords, treatmentName } from '@/dental/reportWords';
import { useSay } from '@/engine/web/i18n/say';
import { LinkCode, ReportFacts, ReportView } from '@/features/families/web';
import type { Case, Sheet } from '@/features/visits/calls';
import { ClassCode, tokenFor } from './ClassCodes';
import { ChildPaper, LetterText, Lines, Tick, type PaperProps } from './Paper';
import { PAPERS } from './papers';

interface Props {
  readonly sheet: Sheet;
  readonly row: Case;
}

/** The millimetres that the heading, the code and the slip leave for the text. */
const LETTER_HEIGHT = 134;

function Letter({ sheet, row }: Props): ReactElement {
  const paragraphs: Label[] = [
    [`${row.name}的家长，您好：`, `Dear parent of ${row.name},`],
    ...letterParagraphs(letterFacts(sheet)),
    ...(isDeclined(row) ? [declinedWords(treatmentName(sheet.form.programme))] : []),
  ];
  const say = useSay();
  return <LetterText paragraphs={paragraphs.map((each) => say(each))} height={LETTER_HEIGHT} />;
}

/** How and by when to answer. Without a token, as after the visit, only the slip is offered. */
function Reply({ sheet: { model }, token }: { sheet: Sheet; token: string | null }): ReactElement {
  const say = useSay();
  const day = returnDate(model, today());
  const [zh, en] = model.appointment ? ['医院', 'the hospital'] : ['班主任', 'the class teacher'];
  return (
    <div className="letter-reply">
      <div>
        <h2>
          {say(
            day
              ? [`请于 ${day} 前回复`, `Please answer by ${day}`]
              : ['请尽快回复', 'Please answer soon'],
          )}
        </h2>
        {token && (
          <p>
            {say([
              '用微信扫右侧的班级二维码，在手机上回答并签名，就不用再交回执。',
              "Scan the class's code to answer and sign on your phone. Then no slip is needed.",
            ])}
          </p>
        )}
        <p>
          {say([
            `${token ? '也可以' : '请'}填写下方回执，交给${zh}。不同意也请回复。`,
            `${token ? 'Or fill' : 'Fill'} in the slip below and hand it to ${en}, even if you do not agree.`,
          ])}
        </p>
      </div>
      {token && <ClassCode reader="parent" token={token} size={120} />}
    </div>
  );
}

function Slip({ sheet, row }: Props): ReactElement {
  const say = useSay();
  const { programme } = sheet.form;
  return (
    <section className="slip">
      <p className="slip-cut">
        {say(['请沿虚线剪下，填好后交回', 'Cut along the line, fill in and return'])}
      </p>
      <h2>{say(['知情同意回执', 'Consent slip'])}</h2>
      <p>
        <b>{row.name}</b> · {say(classLabel(row.schoolType, row.grade, row.className))} ·{' '}
        {say([
          `${row.birthDate} 出生。我已阅读告家长书。`,
          `born ${row.birthDate}. I have read the letter.`,
        ])}
      </p>
      {Object.entries(consentQuestions(programme)).map(([name, question]) => (
        <p key={name} className="slip-question">
          <span>{say(question)}</span>
          <Tick label={['同意', 'Yes']} />
          <Tick label={['不同意', 'No']} />
        </p>
      ))}
      {programme === Programme.fluoride && (
        <p className="slip-question">
          <span>{say(['孩子目前有：', 'My child has: '])}</span>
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

/** A letter with the class's code and a consent slip, for each child. */
export function Letters({ sheet, cases, classes }: PaperProps): ReactNode {
  return cases.map((row) => (
    <ChildPaper key={row.id} sheet={sheet} title={PAPERS.p1} row={row}>
      <Letter sheet={sheet} row={row} />
      <Reply sheet={sheet} token={tokenFor('parent', classes, row)} />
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

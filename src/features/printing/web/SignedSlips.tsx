// What a guardian read, answered and signed on their phone, as the paper for the file.
import type { ReactElement, ReactNode } from 'react';
import { formatTime, groupedBy, labelOf, type Label } from '@/config';
import { relations } from '@/dental/case';
import { useSay } from '@/engine/web/i18n/say';
import { PAD, signaturePath, type Signature, type Slip } from '@/features/consent/calls';
import { ChildPaper, LetterText, Tick, type PaperProps } from './Paper';

export function SignatureImage({ signature }: { readonly signature: Signature }): ReactElement {
  const label = useSay()(['家长签名', "Guardian's signature"]);
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${PAD.width} ${PAD.height}`}
      width={220}
      height={110}
    >
      <path
        d={signaturePath(signature)}
        fill="none"
        stroke="#000"
        strokeWidth={5}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}

/** What has happened since the signing, without which the slip would mislead. */
function afterwards({ withdrawnAt, erasureAsked, status }: Slip): Label[] {
  const time = withdrawnAt && formatTime(withdrawnAt);
  const notes: (Label | false)[] = [
    time !== null && [`家长已于 ${time} 撤回同意。`, `Consent was withdrawn at ${time}.`],
    erasureAsked && ['家长要求删除孩子的信息。', 'The guardian asks for the data to be erased.'],
    status === 'disputed' && [
      '与另一份回执意见不一致，核实前不得操作。',
      'Another response disagrees. No treatment until that is settled.',
    ],
  ];
  return notes.filter((note) => note !== false);
}

function Answers({ slip }: { readonly slip: Slip }): ReactElement {
  const say = useSay();
  const { letter, guardianName, contraindications } = slip;
  const asked = [
    [letter.treatment, slip.treatment],
    [letter.data, slip.keepData],
  ];
  const [zh, en] = labelOf(relations, slip.relation);
  const time = formatTime(slip.signedAt);
  return (
    <section className="slip signed">
      {asked.map(([question, answer]) => (
        <p key={question} className="slip-question">
          <span>{question}</span>
          <Tick label={['同意', 'Yes']} on={answer === 'given'} />
          <Tick label={['不同意', 'No']} on={answer === 'refused'} />
        </p>
      ))}
      {letter.questions.length > 0 && (
        <p className="slip-question">
          <span>{say(['孩子目前有：', 'My child has: '])}</span>
          {letter.questions.map(({ value, text }) => (
            <Tick key={value} label={[text, text]} on={contraindications.includes(value)} />
          ))}
          <Tick label={['以上都没有', 'None of these']} on={contraindications.length === 0} />
        </p>
      )}
      <div className="slip-signature">
        <div>
          <p>{say([`所填孩子姓名：${slip.name}`, `Child, as named: ${slip.name}`])}</p>
          <p>{say([`签名人：${guardianName}（${zh}）`, `Signed by: ${guardianName} (${en})`])}</p>
          <p>{say([`签名时间：${time}`, `Signed at: ${time}`])}</p>
          <p>{say([`告家长书版本：${letter.version}`, `Letter's version: ${letter.version}`])}</p>
        </div>
        <SignatureImage signature={slip.signature} />
      </div>
      {afterwards(slip).map((note) => (
        <p key={note[1]}>
          <b>{say(note)}</b>
        </p>
      ))}
    </section>
  );
}

/** A sheet for each signature, so a child with two guardians may have two. */
export function SignedSlips({ sheet, cases, slips }: PaperProps): ReactNode {
  const byCase = groupedBy(slips, ({ caseId }) => caseId);
  return cases.flatMap((row) =>
    (byCase.get(row.id) ?? []).map((slip) => (
      <ChildPaper key={slip.id} sheet={sheet} title={['知情同意书', 'Informed consent']} row={row}>
        <LetterText paragraphs={slip.letter.paragraphs} height={145} />
        <Answers slip={slip} />
      </ChildPaper>
    )),
  );
}

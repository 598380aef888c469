import { useState, type ReactNode } from 'react';
import { formatTime, labelOf, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { relations } from '@/dental/case';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import {
  keyInAddress,
  PARENT_PAGES,
  ParentReport,
  type ReportPageProps,
} from '@/features/families/web';
import { CONSENT_CALLS, signaturePath, type Answer, type Receipt, type Withdrawal } from '../calls';
import { AnswerForm, LetterText } from './AnswerForm';
import { Opened, ownPath } from './Opened';
import { rememberedReceipts, rememberReceipt } from './receipts';
import { PAD_BOX } from './SignaturePad';

const WITHDRAWALS: Record<Withdrawal['of'], Record<'action' | 'effect', Label>> = {
  treatment: {
    action: ['撤回对操作的同意', 'Withdraw consent to treatment'],
    effect: [
      '医生此后不再为孩子操作，已做的记录会保留。如果医生今天就在学校，请同时告诉班主任。',
      'The dentist will not treat your child from now on, and what was done stays on record. If the dentist is at the school today, tell the teacher too.',
    ],
  },
  data: {
    action: ['撤回对保存信息的同意', 'Withdraw consent to keeping the data'],
    effect: [
      '医院会与您核实后删除孩子的身份信息，此后不能再查询结果。',
      "The hospital checks with you and erases your child's identity. The result can then no longer be looked up.",
    ],
  },
};

function Answers({ receipt }: { readonly receipt: Receipt }): ReactNode {
  const say = useSay();
  const { letter, withdrawnAt } = receipt;
  const word = (decision: string, isWithdrawn: boolean): string => {
    const given: Label = isWithdrawn ? ['已撤回', 'Withdrawn'] : ['同意', 'Agreed'];
    return say(decision === 'given' ? given : ['不同意', 'Not agreed']);
  };
  const lines = [
    [say(['孩子', 'Child']), receipt.name],
    [say(labelOf(relations, receipt.relation)), receipt.guardianName],
    ...letter.questions.map(({ value, text }) => [
      text,
      say(receipt.contraindications.includes(value) ? ['有', 'Yes'] : ['没有', 'No']),
    ]),
    [letter.treatment, word(receipt.treatment, withdrawnAt !== null)],
    [letter.data, word(receipt.keepData, receipt.erasureAsked)],
    [say(['签名时间', 'Signed at']), formatTime(receipt.signedAt)],
    ...(withdrawnAt ? [[say(['撤回时间', 'Withdrawn at']), formatTime(withdrawnAt)]] : []),
  ];
  return (
    <>
      <dl>
        {lines.map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <svg
        className="consent-signature"
        viewBox={PAD_BOX}
        role="img"
        aria-label={say(['家长签名', "Guardian's signature"])}
      >
        <path d={signaturePath(receipt.signature)} />
      </svg>
    </>
  );
}

/** The same for every link that shows no result, so that it does not tell why. */
function Awaiting(): ReactNode {
  const say = useSay();
  return (
    <section className="parent-card">
      <h1>{say(['回执已收到', 'Your answer has been received'])}</h1>
      <p className="parent-lead">
        {say([
          '所填信息与学校名单一致的，即刻生效；不一致的，由医院核实后生效。如果班主任说还没有收到，请再扫班级二维码，核对后重填。',
          "It counts at once if your details fit the school's list, and otherwise once the hospital has checked them. If the teacher says that it is missing, scan the class's code and check what you typed.",
        ])}
      </p>
      <h2>{say(['检查后怎样看结果', 'How to see the result'])}</h2>
      <p>
        {say([
          '检查后，结果会显示在本页。收藏本页，或用这部手机再扫班级二维码，就能回到这里。',
          "After the exam it appears on this page. Bookmark it, or scan the class's code again with this phone.",
        ])}
      </p>
      <p className="parent-lead">
        {say([
          '如果检查后这里仍没有结果，或您是在检查后才填的回执，请用证件号查询，或向检查医院索取结果链接。',
          "If it does not, or you answered after the exam, look it up by ID number or ask the hospital for the result's link.",
        ])}
      </p>
      <a className="button" href={PARENT_PAGES.lookup}>
        {say(['用证件号查询', 'Look up by ID number'])}
      </a>
    </section>
  );
}

/** For a phone that is shared or borrowed. */
function ForgetButton(): ReactNode {
  const say = useSay();
  const token = keyInAddress();
  const [isKept, setKept] = useState(() => rememberedReceipts().some((one) => one.token === token));
  const forget = (): void => {
    rememberReceipt(token);
    setKept(false);
    toast(say(['这部手机已不再记住本回执', 'This phone no longer remembers the slip']), 'success');
  };
  return (
    isKept && (
      <button type="button" className="button" onClick={forget}>
        {say(['这不是我的手机，不要记住', 'Not my phone: forget this slip'])}
      </button>
    )
  );
}

interface Props extends ReportPageProps {
  readonly receipt: Receipt;
  readonly onChange: (receipt: Receipt) => void;
  readonly onOutdated: () => void;
}

function OwnSlip({ receipt, onChange, onOutdated, ...parts }: Props): ReactNode {
  const say = useSay();
  const [isChanging, setChanging] = useState(false);
  const showForm = (shown: boolean): void => {
    setChanging(shown);
    scrollTo(0, 0);
  };

  async function withdraw(of: Withdrawal['of']): Promise<void> {
    const { action, effect } = WITHDRAWALS[of];
    // The browser's own box, since iOS 14 has no <dialog>.
    if (confirm(`${say(action)}\n\n${say(effect)}`)) {
      onChange(await call<Receipt>('POST', ownPath(CONSENT_CALLS.withdraw), { body: { of } }));
      toast(say(['已撤回', 'Withdrawn']), 'success');
    }
  }

  async function change(answer: Answer): Promise<void> {
    const options = { body: { ...answer }, quiet: true };
    onChange(await call<Receipt>('POST', ownPath(CONSENT_CALLS.receipt), options));
    showForm(false);
  }

  if (isChanging && receipt.current) {
    return (
      <>
        <div className="parent-card">
          <h1>{say([`更改${receipt.name}的回执`, `Change your answer for ${receipt.name}`])}</h1>
          <button type="button" className="button" onClick={() => showForm(false)}>
            {say(['不改了', 'Keep it as it is'])}
          </button>
        </div>
        <AnswerForm
          letter={receipt.current}
          asksClaim={false}
          onSend={change}
          onOutdated={onOutdated}
        />
      </>
    );
  }
  const standing = [
    ...(receipt.treatment === 'given' && !receipt.withdrawnAt ? (['treatment'] as const) : []),
    ...(receipt.erasureAsked ? [] : (['data'] as const)),
  ];
  const { report } = receipt;
  return (
    <>
      {report && (
        <ParentReport {...parts} report={report} reportKey={{ receipt: keyInAddress() }} />
      )}
      <div className="consent">
        {!report && <Awaiting />}
        <section className="parent-card">
          <h2>{say(['您的回执', 'Your answer'])}</h2>
          <Answers receipt={receipt} />
        </section>
        <section className="parent-card">
          <h2>{say(['更改或撤回', 'Change or withdraw'])}</h2>
          <p>
            {say([
              '本页是您的专用链接。请收藏，不要转发：拿到链接的人都能更改这份回执、查看孩子的结果。',
              'This page is your private link. Bookmark it, and do not forward it: whoever has it can change your answer and see the result.',
            ])}
          </p>
          {receipt.current && (
            <button type="button" className="button" onClick={() => showForm(true)}>
              {say(['更改回执', 'Change my answer'])}
            </button>
          )}
          {standing.map((of) => (
            // The call has shown its own failure.
            <button
              key={of}
              type="button"
              className="button"
              onClick={() => void withdraw(of).catch(() => undefined)}
            >
              {say(WITHDRAWALS[of].action)}
            </button>
          ))}
          <ForgetButton />
        </section>
        <details className="parent-card">
          <summary>{say(['您签署的告家长书', 'The letter that you signed'])}</summary>
          <LetterText letter={receipt.letter} />
        </details>
      </div>
    </>
  );
}

/** What a guardian's private link opens. */
export function ReceiptPage(parts: ReportPageProps): ReactNode {
  return (
    <Opened<Receipt> path={CONSENT_CALLS.receipt}>
      {(receipt, replace, reload) => (
        <OwnSlip {...parts} receipt={receipt} onChange={replace} onOutdated={reload} />
      )}
    </Opened>
  );
}

// Under a report's headline: where its referral stands, and what the guardian can do about it.
import { useEffect, useState, type ReactNode } from 'react';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import type { ReferralStatus } from '@/dental/referral';
import { Code } from '@/engine/core/wire';
import type { ApiError } from '@/engine/web/api/ApiError';
import { useSay } from '@/engine/web/i18n/say';
import { slotLabel, type Slot } from '@/features/clinic/calls';
import { HalfDayPicker } from '@/features/clinic/web';
import type { ReportPartProps } from '@/features/families/web';
import { REFERRAL_CALLS as CALLS, type GuardianReferral } from '../calls';
import './referral.css';

type Step = 'book' | 'treated' | 'declined' | 'cancel';

const QUESTIONS: Readonly<Record<Exclude<Step, 'book'>, Label>> = {
  treated: ['这些蛀牙都已经治疗了吗？', 'Have all these teeth been treated?'],
  declined: [
    '蛀牙不治疗会继续变大。确定暂不治疗吗？',
    'Decay grows if it is left. Do you decline treatment for now?',
  ],
  cancel: ['确定取消这次预约吗？', 'Cancel this booking?'],
};

const STANDINGS: Readonly<Partial<Record<ReferralStatus, Label>>> = {
  treated: [
    '已治疗。请每半年带孩子复查一次。',
    'Treated. Have your child checked every six months.',
  ],
  declined: ['已登记暂不治疗。改变主意可随时预约。', 'Treatment is declined. You can still book.'],
  booked: [
    '已到院就诊。治疗完成后请告诉我们。',
    'You have been to the hospital. Tell us when it is treated.',
  ],
};

function standing({ status, booking }: GuardianReferral): Label {
  if (booking && status !== 'treated') {
    const [zh, en] = slotLabel(booking);
    return [`已预约：${zh}，${booking.campusName}`, `Booked: ${en}, ${booking.campusName}`];
  }
  return (
    STANDINGS[status] ?? [
      '可以在这里预约；在别处治疗后，也请告诉我们。',
      'You can book here. If your child is treated elsewhere, please tell us.',
    ]
  );
}

export function ReferralPart({ reportKey }: ReportPartProps): ReactNode {
  const say = useSay();
  const [referral, setReferral] = useState<GuardianReferral | null>();
  const [step, setStep] = useState<Step>();
  const [slot, setSlot] = useState<Slot>();
  const [phone, setPhone] = useState('');
  const [refusal, setRefusal] = useState<string>();
  const [busy, setBusy] = useState(false);
  const post = (path: string, values?: object): Promise<void> =>
    call<GuardianReferral>('POST', path, { body: { ...reportKey, ...values }, quiet: true }).then(
      setReferral,
    );
  const read = (): void => {
    post(CALLS.read).catch((error: ApiError) =>
      error.status === Code.notFound ? setReferral(null) : setRefusal(error.message),
    );
  };
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- Each report gets a part of its own.
  useEffect(read, []);

  const go = (next?: Step): void => {
    setStep(next);
    setSlot(undefined);
    setRefusal(undefined);
  };
  const send = async (path: string, values?: object): Promise<void> => {
    setBusy(true);
    try {
      await post(path, values);
      go();
    } catch (error) {
      setRefusal((error as Error).message);
      // The place may have gone, or the change have been made and only its answer lost.
      await post(CALLS.read).catch(() => undefined);
    }
    setBusy(false);
  };
  const button = (label: Label, onClick: () => unknown, filled = false): ReactNode => (
    <button
      type="button"
      className={filled ? 'button filled' : 'button'}
      disabled={busy}
      onClick={onClick}
    >
      {say(label)}
    </button>
  );
  const book = (): unknown =>
    slot
      ? send(CALLS.book, { ...slot, guardianPhone: phone })
      : setRefusal(say(['请选择时段', 'Choose a half-day']));

  if (!referral && !refusal) {
    return null;
  }
  const { status, source, booking, campuses = [], needsPhone } = referral ?? {};
  return (
    <section className="referral" aria-label={say(['治疗安排', 'Treatment'])}>
      {referral && (
        <p role="status" data-status={status}>
          {say(step && step !== 'book' ? QUESTIONS[step] : standing(referral))}
        </p>
      )}
      {step === 'book' && <HalfDayPicker campuses={campuses} value={slot} onChange={setSlot} />}
      {step === 'book' && needsPhone && !booking && (
        <label className="parent-input">
          {say(['家长手机号', 'Your mobile number'])}
          <input type="tel" value={phone} onChange={({ target }) => setPhone(target.value)} />
        </label>
      )}
      {booking && (step === 'declined' || step === 'treated') && (
        <p>{say(['尚未到期的预约会一并取消。', 'A booking still to come will be cancelled.'])}</p>
      )}
      {refusal && (
        <p className="parent-refusal" role="alert">
          {refusal}
        </p>
      )}
      <div className="referral-buttons">
        {!referral &&
          button(['重试', 'Try again'], () => {
            go();
            read();
          })}
        {step && button(['返回', 'Back'], () => go())}
        {step === 'book' && button(['确认预约', 'Confirm booking'], book, true)}
        {step === 'cancel' && button(['确定', 'Yes'], () => send(CALLS.cancel), true)}
        {(step === 'treated' || step === 'declined') &&
          button(['确定', 'Yes'], () => send(CALLS.answer, { answer: step }), true)}
        {referral && !step && status !== 'treated' && (
          <>
            {button(
              booking ? ['改期', 'Move it'] : ['预约治疗', 'Book a visit'],
              () => go('book'),
              !booking,
            )}
            {booking && button(['取消预约', 'Cancel it'], () => go('cancel'))}
            {button(['已经治疗', 'Already treated'], () => go('treated'))}
            {status !== 'declined' && button(['暂不治疗', 'Decline'], () => go('declined'))}
          </>
        )}
        {!step &&
          status === 'treated' &&
          source === 'guardian' &&
          button(['点错了，还没治疗', 'Undo: not treated yet'], () =>
            send(CALLS.answer, { answer: 'notified' }),
          )}
      </div>
    </section>
  );
}

// What a guardian's private link opens: their bookings, coupons and sign-ups at one clinic.
import { QRCodeSVG } from 'qrcode.react';
import { useEffect, useState, type ReactNode } from 'react';
import type { Label } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import { keyInAddress, ParentFrame, publicLink } from '@/features/families/web';
import {
  CLINIC_CALLS as CALLS,
  CLINIC_PAGES,
  slotLabel,
  type FreeCampus,
  type GuardianBooking,
  type HeldCoupon,
  type HeldSignUp,
  type Holdings,
  type Slot,
} from '../../calls';
import { HalfDayPicker } from '../HalfDayPicker';
import { filled, rememberToken, send, tokenAt, useFetched } from './guardianCalls';
import { CouponFace, Pending, Section, Telephone, whenAndWhere } from './parts';
import { Step } from './Step';

const STATES = {
  booked: ['已预约', 'Booked'],
  arrived: ['已到院', 'Arrived'],
  cancelled: ['已取消', 'Cancelled'],
  expired: ['已过期', 'Missed'],
  unused: ['未使用', 'Unused'],
  redeemed: ['已使用', 'Used'],
  revoked: ['已作废', 'Revoked'],
  ended: ['已结束', 'Ended'],
  paused: ['暂停使用', 'Paused'],
  joined: ['已报名', 'Joined'],
  withdrawn: ['活动已取消', 'Called off'],
} as const satisfies Record<string, Label>;

function Heading(props: { readonly text: string; readonly state: keyof typeof STATES }): ReactNode {
  const say = useSay();
  return (
    <div className="clinic-line">
      <strong>{props.text}</strong>
      <span className="clinic-state" data-state={props.state}>
        {say(STATES[props.state])}
      </span>
    </div>
  );
}

interface FreeProps {
  readonly clinicId: number;
  readonly campusId: number;
  readonly value: Slot | undefined;
  readonly onChange: (slot: Slot | undefined) => void;
}

/** The booking's own campus comes first. */
function FreeHalfDays({ clinicId, campusId, ...picking }: FreeProps): ReactNode {
  const fetched = useFetched<FreeCampus[]>(filled(CALLS.halfDays, { id: clinicId }));
  const campuses = fetched.data
    ?.slice()
    .sort((a, b) => +(b.id === campusId) - +(a.id === campusId));
  return campuses ? (
    <HalfDayPicker campuses={campuses} {...picking} />
  ) : (
    <Pending fetched={fetched} />
  );
}

interface HeldProps<Held> {
  readonly held: Held;
  readonly clinicId: number;
  /** Makes a call about the entry, and reads the page again. */
  readonly change: (
    method: 'PUT' | 'DELETE',
    path: string,
    id: number,
    body?: Slot,
  ) => Promise<void>;
}

function BookingEntry({ held, clinicId, change }: HeldProps<GuardianBooking>): ReactNode {
  const say = useSay();
  const [slot, setSlot] = useState<Slot>();
  const { id, name, campusId, campusName, serviceName, doctorName, state } = held;
  return (
    <article className="clinic-held">
      <Heading text={say(slotLabel(held))} state={state} />
      <small>{[name, campusName, serviceName, doctorName].filter(Boolean).join(' · ')}</small>
      {state === 'booked' && (
        <div className="clinic-buttons">
          <Step
            label={['改期', 'Move']}
            confirm={['确认改期', 'Move it']}
            run={slot && (() => change('PUT', CALLS.booking, id, slot))}
          >
            <FreeHalfDays clinicId={clinicId} campusId={campusId} value={slot} onChange={setSlot} />
          </Step>
          <Step
            label={['取消预约', 'Cancel']}
            confirm={['确认取消', 'Cancel it']}
            run={() => change('DELETE', CALLS.booking, id)}
          >
            <p>
              {say(['取消后名额释放，不能恢复。', 'This frees the place, and cannot be undone.'])}
            </p>
          </Step>
        </div>
      )}
    </article>
  );
}

function CouponEntry({ held }: { readonly held: HeldCoupon }): ReactNode {
  const say = useSay();
  const { code, state } = held;
  return (
    <article className="clinic-held">
      <CouponFace terms={held} />
      <Heading text={say([`券码 ${code}`, `Code ${code}`])} state={state} />
      {state === 'unused' && (
        <QRCodeSVG
          value={publicLink(`/coupon/issued?code=${code}`)}
          size={180}
          level="M"
          marginSize={2}
          title={say(['结账时请向前台出示', 'Show it at reception when you pay'])}
        />
      )}
    </article>
  );
}

function SignUpEntry({ held, change }: HeldProps<HeldSignUp>): ReactNode {
  const say = useSay();
  return (
    <article className="clinic-held">
      <Heading text={held.title} state={held.state} />
      <small>{`${held.name} · ${say(whenAndWhere(held))}`}</small>
      {held.state === 'joined' && (
        <div className="clinic-buttons">
          <Step
            label={['取消报名', 'Leave']}
            confirm={['确认取消', 'Leave it']}
            run={() => change('DELETE', CALLS.signUp, held.id)}
          />
        </div>
      )}
    </article>
  );
}

interface MineProps {
  readonly token: string;
  readonly holdings: Holdings;
  readonly reload: () => Promise<void>;
}

function Mine({ token, holdings, reload }: MineProps): ReactNode {
  const say = useSay();
  const { clinic, phone, bookings, coupons, signUps } = holdings;
  const home = filled(CLINIC_PAGES.clinic, clinic);
  useEffect(() => {
    // Somebody else's link must not take the place of this browser's own.
    rememberToken(clinic.id, tokenAt(clinic.id) ?? token);
  }, [clinic.id, token]);
  const shared: Omit<HeldProps<never>, 'held'> = {
    clinicId: clinic.id,
    change: (method, path, id, body) => send<void>(method, path, { token, id }, body).then(reload),
  };
  async function renew(): Promise<void> {
    const renewed = await send<string>('POST', CALLS.renew, { token });
    rememberToken(clinic.id, renewed);
    location.replace(filled(CLINIC_PAGES.mine, { token: renewed }));
  }
  return (
    <>
      <a className="clinic-back" href={home}>
        ‹ {clinic.name}
      </a>
      <div className="parent-card">
        <h1>{say(['我的预约和券', 'My bookings and coupons'])}</h1>
        <p className="parent-lead">
          {say([
            `这是 ${phone} 的专属链接，请收藏本页。拿到链接的人都能查看和取消，请勿转发给外人。`,
            `This is the private link of ${phone}, so bookmark it. Whoever has it can see and cancel these.`,
          ])}
        </p>
        {bookings.length + coupons.length + signUps.length === 0 && (
          <p>{say(['还没有预约、优惠券或报名。', 'You hold nothing yet.'])}</p>
        )}
      </div>
      <Section title={['预约', 'Bookings']}>
        {bookings.map((held) => (
          <BookingEntry key={held.id} held={held} {...shared} />
        ))}
      </Section>
      <Section title={['优惠券', 'Coupons']}>
        {coupons.map((held) => (
          <CouponEntry key={held.code} held={held} />
        ))}
      </Section>
      <Section title={['活动', 'Activities']}>
        {signUps.map((held) => (
          <SignUpEntry key={held.id} held={held} {...shared} />
        ))}
      </Section>
      <div className="parent-card">
        <div className="clinic-buttons">
          <a className="button filled" href={`${home}#book`}>
            {say(['新的预约', 'Book a visit'])}
          </a>
          <Step
            label={['更换链接', 'Replace the link']}
            confirm={['确认更换', 'Replace it']}
            run={renew}
          >
            <p>
              {say([
                '原链接将立即失效，预约和券转到新链接，请重新收藏。',
                'This link stops working, and all that you hold moves to a new one. Bookmark that.',
              ])}
            </p>
          </Step>
        </div>
        <Telephone number={clinic.telephone} />
      </div>
    </>
  );
}

export function MinePage(): ReactNode {
  const token = keyInAddress();
  const fetched = useFetched<Holdings>(filled(CALLS.holdings, { token }));
  return (
    <ParentFrame title={['我的预约和券', 'My bookings and coupons']}>
      {fetched.data ? (
        <Mine token={token} holdings={fetched.data} reload={fetched.reload} />
      ) : (
        <Pending fetched={fetched} />
      )}
    </ParentFrame>
  );
}

// One service, doctor, activity or coupon, each with the form that takes it.
import { useEffect, useState, type ReactNode } from 'react';
import { Code } from '@/engine/core/wire';
import { fullAddress } from '@/engine/web/browser/site';
import { useSay } from '@/engine/web/i18n/say';
import { ParentMessage } from '@/features/families/web';
import {
  CLINIC_CALLS,
  CLINIC_PAGES,
  slotLabel,
  type Clinic,
  type ClinicActivity,
  type ClinicCoupon,
  type ClinicDoctor,
  type ClinicService,
  type FreeCampus,
  type Holdings,
  type Slot,
} from '../../calls';
import { HalfDayPicker } from '../HalfDayPicker';
import { filled, send, tokenAt, useFetched } from './guardianCalls';
import { Prose } from './Overview';
import { CouponFace, Pending, whenAndWhere, yuan } from './parts';
import { TakeForm } from './TakeForm';

interface AtClinic {
  readonly clinic: Clinic;
}

interface ViewProps<Shown> extends AtClinic {
  readonly shown: Shown;
}

function Cover({ path }: { readonly path: string | null }): ReactNode {
  return path && <img className="clinic-cover" src={fullAddress(path)} alt="" />;
}

interface BookProps extends AtClinic {
  readonly serviceId?: number;
  readonly doctor?: ClinicDoctor;
}

export function Book({ clinic, serviceId, doctor }: BookProps): ReactNode {
  const say = useSay();
  const fetched = useFetched<FreeCampus[]>(filled(CLINIC_CALLS.halfDays, clinic));
  const [slot, setSlot] = useState<Slot>();
  const campuses = fetched.data?.filter(({ id }) => !doctor || id === doctor.campusId);
  async function take(token: string, name: string): Promise<void> {
    const body = { ...slot, name, serviceId, doctorId: doctor?.id };
    await send('POST', CLINIC_CALLS.bookings, { token }, body).catch((error: unknown) => {
      // The place may just have gone.
      void fetched.reload();
      throw error;
    });
  }
  const [zh, en] = slot ? slotLabel(slot) : ['', ''];
  return (
    <>
      {campuses ? (
        <div className="parent-card clinic-section">
          <h2>{say(['选择时段', 'Pick a half-day'])}</h2>
          <HalfDayPicker campuses={campuses} value={slot} onChange={setSlot} />
        </div>
      ) : (
        <Pending fetched={fetched} />
      )}
      <TakeForm
        clinic={clinic}
        asksName
        submit={[`确认预约 ${zh}`, `Book ${en}`]}
        missing={slot ? undefined : ['请先选择时段', 'Pick a half-day first']}
        take={take}
      />
    </>
  );
}

export function ServiceView({ clinic, shown }: ViewProps<ClinicService>): ReactNode {
  const { id, name, price, cover, video, details } = shown;
  return (
    <>
      <article className="parent-card">
        <Cover path={cover} />
        <h1>{name}</h1>
        <p className="clinic-price">{yuan(price)}</p>
        <Prose html={details} />
        {video && (
          // oxlint-disable-next-line jsx-a11y/media-has-caption -- a clinic uploads none
          <video className="clinic-cover" src={fullAddress(video)} controls preload="none" />
        )}
      </article>
      <Book clinic={clinic} serviceId={id} />
    </>
  );
}

export function DoctorView({ clinic, shown }: ViewProps<ClinicDoctor>): ReactNode {
  const say = useSay();
  const { name, level, campusName, skills, introduction, avatar } = shown;
  return (
    <>
      <article className="parent-card">
        {avatar && <img className="clinic-logo" src={fullAddress(avatar)} alt="" />}
        <h1>{name}</h1>
        <p className="parent-lead">{`${say(level)} · ${campusName}`}</p>
        {skills.length > 0 && (
          <p>{say([`擅长：${skills.join('、')}`, `Skills: ${skills.join(', ')}`])}</p>
        )}
        <p className="clinic-text">{introduction}</p>
      </article>
      <Book clinic={clinic} doctor={shown} />
    </>
  );
}

export function ActivityView({ clinic, shown }: ViewProps<ClinicActivity>): ReactNode {
  const say = useSay();
  return (
    <>
      <article className="parent-card">
        <Cover path={shown.cover} />
        <h1>{shown.title}</h1>
        <p className="parent-lead">{say(whenAndWhere(shown))}</p>
        <Prose html={shown.content} />
      </article>
      <TakeForm
        clinic={clinic}
        asksName
        submit={['报名', 'Join']}
        take={(token, name) =>
          send('POST', CLINIC_CALLS.activity, { token, id: shown.id }, { name })
        }
      />
    </>
  );
}

export function CouponView({ clinic, shown }: ViewProps<ClinicCoupon>): ReactNode {
  const say = useSay();
  return (
    <>
      <article className="parent-card">
        <CouponFace terms={shown} />
        {!shown.isLeft && <p role="status">{say(['已领完', 'None is left'])}</p>}
      </article>
      {shown.isLeft && (
        <TakeForm
          clinic={clinic}
          submit={['领取', 'Claim']}
          take={(token) => send('POST', CLINIC_CALLS.coupon, { token, id: shown.id })}
        />
      )}
    </>
  );
}

/** Goes to the link that this browser knows. Without one, only a code can find it again. */
export function FindMine({ clinic }: AtClinic): ReactNode {
  const say = useSay();
  const token = tokenAt(clinic.id);
  const fetched = useFetched<Holdings>(token && filled(CLINIC_CALLS.holdings, { token }));
  useEffect(() => {
    if (fetched.data) {
      location.replace(filled(CLINIC_PAGES.mine, { token }));
    }
  }, [fetched.data, token]);
  if (token && fetched.error?.status !== Code.notFound) {
    return <Pending fetched={fetched} />;
  }
  return clinic.provesPhones ? (
    <TakeForm clinic={clinic} submit={['查看我的预约和券', 'See what I hold']} />
  ) : (
    <ParentMessage
      title={say(['我的预约和券', 'Mine'])}
      text={say([
        '这部手机上没有记录。如已预约、领券或报名，请打开当时得到的专属链接，或致电诊所。',
        'This phone has no record. If you have booked, claimed or joined, open the private link that you got then, or telephone the clinic.',
      ])}
    />
  );
}

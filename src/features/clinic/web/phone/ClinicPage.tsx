// A clinic's page for guardians. The hash names the view, so the phone's back button works.
import { useEffect, useState, type ReactNode } from 'react';
import { verbatim } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import { keyInAddress, ParentFrame, ParentMessage } from '@/features/families/web';
import { CLINIC_CALLS, type Clinic } from '../../calls';
import { filled, useFetched } from './guardianCalls';
import { Overview } from './Overview';
import { Pending } from './parts';
import { ActivityView, Book, CouponView, DoctorView, FindMine, ServiceView } from './views';

function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return hash.slice(1);
}

/** Undefined if the clinic no longer shows what the hash names. */
function viewOf(clinic: Clinic, hash: string): ReactNode {
  const [page = '', id] = hash.split('/');
  function one<Shown extends { readonly id: number }>(
    all: readonly Shown[],
    View: (props: { clinic: Clinic; shown: Shown }) => ReactNode,
  ): ReactNode {
    const shown = all.find((each) => each.id === Number(id));
    return shown && <View key={hash} clinic={clinic} shown={shown} />;
  }
  return new Map<string, ReactNode>([
    ['book', <Book key={hash} clinic={clinic} />],
    ['mine', <FindMine key={hash} clinic={clinic} />],
    ['service', one(clinic.services, ServiceView)],
    ['doctor', one(clinic.doctors, DoctorView)],
    ['activity', one(clinic.activities, ActivityView)],
    ['coupon', one(clinic.coupons, CouponView)],
  ]).get(page);
}

function Chosen({ clinic, hash }: { readonly clinic: Clinic; readonly hash: string }): ReactNode {
  const say = useSay();
  useEffect(() => scrollTo(0, 0), [hash]);
  return (
    <>
      <a className="clinic-back" href="#all">
        ‹ {clinic.name}
      </a>
      {viewOf(clinic, hash) ?? (
        <ParentMessage
          title={say(['已下线', 'No longer offered'])}
          text={say(['该内容已结束或已撤下', 'This has ended, or was withdrawn'])}
        />
      )}
    </>
  );
}

export function ClinicPage(): ReactNode {
  const fetched = useFetched<Clinic>(filled(CLINIC_CALLS.clinic, { id: keyInAddress() }));
  const [clinic, hash] = [fetched.data, useHash()];
  // WeChat may add a hash of its own.
  const isView = /^(book|mine|(service|doctor|activity|coupon)\/\d+)$/.test(hash);
  return (
    <ParentFrame title={clinic ? verbatim(clinic.name) : ['诊所', 'Clinic']}>
      {!clinic && <Pending fetched={fetched} />}
      {clinic && (isView ? <Chosen clinic={clinic} hash={hash} /> : <Overview clinic={clinic} />)}
    </ParentFrame>
  );
}

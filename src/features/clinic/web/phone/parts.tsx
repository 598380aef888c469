// What the clinic's page and the guardian's own page both show.
import type { ReactNode } from 'react';
import type { Label } from '@/config';
import { Code } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import { ParentMessage } from '@/features/families/web';
import { dayLabel, type ActivityFacts, type CouponTerms } from '../../calls';
import type { Fetched } from './guardianCalls';
import './clinic.css';

/** Stands in for what has not come yet. */
export function Pending({ fetched }: { readonly fetched: Fetched<unknown> }): ReactNode {
  const say = useSay();
  const { error, reload } = fetched;
  return error ? (
    <ParentMessage title={say(['无法打开', 'This cannot be opened'])} text={error.message}>
      {error.status !== Code.notFound && (
        <button type="button" className="button filled" onClick={() => void reload()}>
          {say(['重试', 'Try again'])}
        </button>
      )}
    </ParentMessage>
  ) : (
    <p className="parent-card" role="status">
      {say(['正在读取…', 'Loading…'])}
    </p>
  );
}

export function Refused({ text }: { readonly text: string | undefined }): ReactNode {
  return (
    text && (
      <p className="parent-refusal" role="alert">
        {text}
      </p>
    )
  );
}

/** It shows nothing if it has no entries. */
export function Section(props: {
  readonly title: Label;
  readonly children: ReactNode[];
}): ReactNode {
  const say = useSay();
  return (
    props.children.length > 0 && (
      <section className="parent-card clinic-section" aria-label={say(props.title)}>
        <h2>{say(props.title)}</h2>
        {props.children}
      </section>
    )
  );
}

export function yuan(amount: string): string {
  return `¥${Number(amount)}`;
}

export function whenAndWhere({ startDate, endDate, place }: ActivityFacts): Label {
  const days = [...new Set([startDate, endDate])].map(dayLabel);
  const line = (at: 0 | 1): string =>
    [days.map((day) => day[at]).join(' – '), place].filter(Boolean).join(' · ');
  return [line(0), line(1)];
}

export function CouponFace({ terms }: { readonly terms: CouponTerms }): ReactNode {
  const say = useSay();
  const { name, amountOff, percentOff, minimumSpend, services, startDate, endDate } = terms;
  const paid = (100 - (percentOff ?? 0)) / 10;
  return (
    <div className="clinic-coupon">
      <b>{amountOff ? yuan(amountOff) : say([paid ? `${paid}折` : '免费', `−${percentOff}%`])}</b>
      <div>
        <strong>{name}</strong>
        {minimumSpend && (
          <small>{say([`满${yuan(minimumSpend)}可用`, `From ${yuan(minimumSpend)}`])}</small>
        )}
        {services.length > 0 && (
          <small>{say([`限：${services.join('、')}`, `Only for ${services.join(', ')}`])}</small>
        )}
        <small>{say([`${startDate} 至 ${endDate}`, `${startDate} to ${endDate}`])}</small>
      </div>
    </div>
  );
}

export function Telephone({ number }: { readonly number: string | null }): ReactNode {
  const say = useSay();
  return (
    number && (
      <a className="button" href={`tel:${number}`}>
        {say([`致电诊所 ${number}`, `Call the clinic: ${number}`])}
      </a>
    )
  );
}

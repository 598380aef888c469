// The first screen of a clinic's page. Each entry leads to a view of its own, by the address's hash.
import type { ReactNode } from 'react';
import { fullAddress } from '@/engine/web/browser/site';
import { useSay } from '@/engine/web/i18n/say';
import { cleanHtml } from '@/engine/web/widgets/richText/cleanHtml';
import type { Clinic, ClinicBanner } from '../../calls';
import { CouponFace, Section, Telephone, whenAndWhere, yuan } from './parts';

export function Prose({ html }: { readonly html: string | null }): ReactNode {
  return (
    html && <div className="clinic-prose" dangerouslySetInnerHTML={{ __html: cleanHtml(html) }} />
  );
}

function Banner({ title, image, target }: ClinicBanner): ReactNode {
  return (
    <a href={target ? `#${target.page}/${target.id}` : undefined}>
      {image && <img src={fullAddress(image)} alt="" />}
      <span>{title}</span>
    </a>
  );
}

interface EntryProps {
  readonly to: string;
  readonly picture: string | null;
  readonly title: string;
  readonly lead: string;
  readonly price?: string;
  readonly isPerson?: boolean;
}

function Entry({ to, picture, title, lead, price, isPerson }: EntryProps): ReactNode {
  return (
    <a className={isPerson ? 'clinic-entry person' : 'clinic-entry'} href={to}>
      {picture ? (
        <img src={fullAddress(picture)} alt="" loading="lazy" />
      ) : (
        <i aria-hidden>{Array.from(title)[0]}</i>
      )}
      <div>
        <strong>{title}</strong>
        <small>{lead}</small>
      </div>
      {price && <b>{price}</b>}
    </a>
  );
}

export function Overview({ clinic }: { readonly clinic: Clinic }): ReactNode {
  const say = useSay();
  const { name, logo, address, banners, coupons, services, doctors, activities } = clinic;
  return (
    <>
      {banners.length > 0 && (
        <nav className="clinic-banners" aria-label={say(['推荐', 'Featured'])}>
          {banners.map((each) => (
            <Banner key={each.id} {...each} />
          ))}
        </nav>
      )}
      <div className="parent-card">
        {logo && <img className="clinic-logo" src={fullAddress(logo)} alt="" />}
        <h1>{name}</h1>
        <p className="parent-lead">{address}</p>
        <Prose html={clinic.introduction} />
        <div className="clinic-buttons">
          <a className="button filled" href="#book">
            {say(['预约就诊', 'Book a visit'])}
          </a>
          <a className="button" href="#mine">
            {say(['我的预约和券', 'Mine'])}
          </a>
        </div>
        <Telephone number={clinic.telephone} />
      </div>
      <Section title={['优惠券', 'Coupons']}>
        {coupons.map((each) => (
          <a key={each.id} href={`#coupon/${each.id}`}>
            <CouponFace terms={each} />
          </a>
        ))}
      </Section>
      <Section title={['服务', 'Services']}>
        {services.map(({ id, name: title, cover, price, minutes }) => (
          <Entry
            key={id}
            to={`#service/${id}`}
            picture={cover}
            title={title}
            lead={minutes ? say([`约${minutes}分钟`, `About ${minutes} min`]) : ''}
            price={yuan(price)}
          />
        ))}
      </Section>
      <Section title={['活动', 'Activities']}>
        {activities.map((each) => (
          <Entry
            key={each.id}
            to={`#activity/${each.id}`}
            picture={each.cover}
            title={each.title}
            lead={say(whenAndWhere(each))}
          />
        ))}
      </Section>
      <Section title={['医生', 'Doctors']}>
        {doctors.map(({ id, name: title, avatar, level, campusName }) => (
          <Entry
            key={id}
            to={`#doctor/${id}`}
            picture={avatar}
            title={title}
            lead={`${say(level)} · ${campusName}`}
            isPerson
          />
        ))}
      </Section>
    </>
  );
}

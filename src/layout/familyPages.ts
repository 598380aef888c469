// The pages that families and teachers open with no login.
import { createElement, type ComponentType } from 'react';
import { CLINIC_PAGES } from '@/features/clinic/calls';
import type { ReportPageProps } from '@/features/families/web';
import { CONSENT_PAGES } from '@/features/consent/calls';
import { PARENT_PAGES } from '@/features/families/web/addresses';

interface FamilyPage {
  /** A segment that starts with a colon matches any one segment. */
  readonly path: string;
  readonly load: () => Promise<ComponentType>;
}

async function withReferral(
  loading: Promise<ComponentType<ReportPageProps>>,
): Promise<ComponentType> {
  const [Page, { ReferralPart }] = await Promise.all([
    loading,
    import('@/features/referrals/web/ReferralPart'),
  ]);
  return () => createElement(Page, { DecayPart: ReferralPart });
}

const lookup = (): Promise<ComponentType> =>
  withReferral(import('@/features/families/web/LookupPage').then(({ LookupPage }) => LookupPage));

export const FAMILY_PAGES: readonly FamilyPage[] = [
  { path: PARENT_PAGES.lookup, load: lookup },
  { path: PARENT_PAGES.byIdCard, load: lookup },
  {
    path: PARENT_PAGES.byToken,
    load: () =>
      withReferral(
        import('@/features/families/web/LinkedPage').then(({ LinkedPage }) => LinkedPage),
      ),
  },
  {
    path: CONSENT_PAGES.guardian,
    load: async () => (await import('@/features/consent/web/ConsentPage')).ConsentPage,
  },
  {
    path: CONSENT_PAGES.receipt,
    load: () =>
      withReferral(
        import('@/features/consent/web/ReceiptPage').then(({ ReceiptPage }) => ReceiptPage),
      ),
  },
  {
    path: CONSENT_PAGES.teacher,
    load: async () => (await import('@/features/classes/web/TeacherPage')).TeacherPage,
  },
  {
    path: CLINIC_PAGES.clinic,
    load: async () => (await import('@/features/clinic/web/phone/ClinicPage')).ClinicPage,
  },
  {
    path: CLINIC_PAGES.mine,
    load: async () => (await import('@/features/clinic/web/phone/MinePage')).MinePage,
  },
];

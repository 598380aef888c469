import type { WebFeature } from '@/engine/web/feature';
import { accountsWeb } from '@/features/accounts/web';
import { childrenWeb } from '@/features/children/web';
import { classesWeb } from '@/features/classes/web';
import { clinicWeb } from '@/features/clinic/web';
import { consentWeb } from '@/features/consent/web';
import { erasureWeb } from '@/features/erasure/web';
import { familiesWeb } from '@/features/families/web';
import { homeWeb } from '@/features/home/web';
import { messagesWeb } from '@/features/messages/web';
import { noticesWeb } from '@/features/notices/web';
import { organisationWeb } from '@/features/organisation/web';
import { printingWeb } from '@/features/printing/web';
import { referralsWeb } from '@/features/referrals/web';
import { statisticsWeb } from '@/features/statistics/web';
import { supervisionWeb } from '@/features/supervision/web';
import { systemWeb } from '@/features/system/web';
import { transfersWeb } from '@/features/transfers/web';
import { visitsWeb } from '@/features/visits/web';
import { warningsWeb } from '@/features/warnings/web';

/** A feature imports only those before it, and its extensions apply after theirs. */
export const features: readonly WebFeature[] = [
  accountsWeb,
  organisationWeb,
  noticesWeb,
  visitsWeb,
  transfersWeb,
  familiesWeb,
  consentWeb,
  printingWeb,
  classesWeb,
  statisticsWeb,
  supervisionWeb,
  childrenWeb,
  warningsWeb,
  messagesWeb,
  clinicWeb,
  referralsWeb,
  erasureWeb,
  homeWeb,
  systemWeb,
];

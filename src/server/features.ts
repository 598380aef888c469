import { assemble, type ServerFeature } from '@/engine/server/feature';
import { accountsServer } from '@/features/accounts/server';
import { childrenServer } from '@/features/children/server';
import { clinicServer } from '@/features/clinic/server';
import { consentServer } from '@/features/consent/server';
import { erasureServer } from '@/features/erasure/server';
import { familiesServer } from '@/features/families/server';
import { homeServer } from '@/features/home/server';
import { messagesServer } from '@/features/messages/server';
import { noticesServer } from '@/features/notices/server';
import { organisationServer } from '@/features/organisation/server';
import { referralsServer } from '@/features/referrals/server';
import { statisticsServer } from '@/features/statistics/server';
import { supervisionServer } from '@/features/supervision/server';
import { systemServer } from '@/features/system/server';
import { transfersServer } from '@/features/transfers/server';
import { visitsServer } from '@/features/visits/server';
import { warningsServer } from '@/features/warnings/server';
import { resources } from '@/resources';

/** In order: a feature imports only those above it, and its behaviours run after theirs. */
export const features: readonly ServerFeature[] = [
  accountsServer,
  organisationServer,
  noticesServer,
  visitsServer,
  transfersServer,
  familiesServer,
  consentServer,
  statisticsServer,
  supervisionServer,
  childrenServer,
  warningsServer,
  messagesServer,
  clinicServer,
  referralsServer,
  erasureServer,
  homeServer,
  systemServer,
];

export const { authentication, behaviours, calls, endpoints, formRoutes, jobs } = assemble(
  resources,
  features,
);

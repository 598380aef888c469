// Everything the server does: what the manifests give, and what each domain adds by hand.
import { resources } from '../resources';
import { accountBehaviour } from './accounts/behaviour';
import { signInEndpoints } from './accounts/signIn';
import { userEndpoints } from './accounts/user';
import { expireBookings } from './business/arrival';
import { appointBehaviour } from './business/bookings';
import { couponBehaviour, issuedCouponBehaviour } from './business/coupons';
import { erasureEndpoints } from './erasure/endpoints';
import { fileEndpoints } from './files/endpoints';
import { fileRoutes } from './files/routes';
import type { Context } from './gateway';
import { homeEndpoint } from './home/endpoints';
import type { Endpoint, FormRoutes } from './http/endpoint';
import { endpointsOf } from './http/resourceEndpoints';
import { importEndpoints, importRoutes, type Importers } from './import/routes';
import type { Job } from './jobs';
import { logEndpoints } from './logs/endpoints';
import { noticeEndpoints } from './notices/endpoints';
import { campusBehaviour, hospitalBehaviour } from './organisation/behaviour';
import { organisationEndpoints } from './organisation/endpoints';
import { caseImporter } from './programme/caseImport';
import { caseBehaviour } from './programme/cases';
import { dictionaryEndpoints } from './programme/dictionaries';
import { programmeEndpoints } from './programme/endpoints';
import { modelBehaviour, quotaBehaviour } from './programme/models';
import { questionBehaviour } from './programme/modelTypes';
import { rosterRoute } from './programme/rosterRoute';
import { messageBehaviour, templateBehaviour } from './push/behaviour';
import { pushEndpoints } from './push/endpoints';
import { callWebhook } from './push/guardians';
import { beginMessages } from './push/schedule';
import { reportEndpoints } from './reports/endpoints';
import { statisticsEndpoints } from './statistics/endpoints';
import { supervisionBehaviour } from './supervision/behaviour';
import { supervisionEndpoints } from './supervision/endpoints';
import { sweep } from './sweep';
import { warningBehaviour, warningEndpoints, warningJob } from './warnings/endpoints';
import { warningRuleBehaviour } from './warnings/rules';

export const behaviours: Context['behaviours'] = {
  hospital: hospitalBehaviour,
  campus: campusBehaviour,
  doctor: accountBehaviour,
  admin: accountBehaviour,
  appoint: appointBehaviour,
  coupon: couponBehaviour,
  issuedCoupon: issuedCouponBehaviour,
  question: questionBehaviour,
  quota: quotaBehaviour,
  model: modelBehaviour,
  diagnose: caseBehaviour,
  message: messageBehaviour,
  pushTemplate: templateBehaviour,
  supervision: supervisionBehaviour,
  warning: warningBehaviour,
  warningRule: warningRuleBehaviour,
};

/** By resource name: the calls of those that replace some of the generated ones. */
const adapted: Readonly<Record<string, readonly Endpoint[]>> = {
  notice: noticeEndpoints,
  warning: warningEndpoints,
};

const importers: Importers = { diagnose: caseImporter };

export const endpoints: readonly Endpoint[] = [
  ...logEndpoints,
  ...resources.records.flatMap((each) => adapted[each.name] ?? endpointsOf(each)),
  ...importEndpoints(importers),
  ...signInEndpoints,
  ...userEndpoints,
  ...organisationEndpoints,
  ...fileEndpoints,
  ...dictionaryEndpoints,
  ...programmeEndpoints,
  ...erasureEndpoints,
  ...pushEndpoints,
  ...reportEndpoints,
  ...statisticsEndpoints,
  homeEndpoint,
  ...supervisionEndpoints,
];

export const jobs: readonly Job[] = [sweep, expireBookings, beginMessages, callWebhook, warningJob];

export const formRoutes: readonly FormRoutes[] = [rosterRoute, importRoutes(importers), fileRoutes];

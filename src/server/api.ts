// Everything the server does: what the manifests give, and what each domain adds by hand.
import { fileEndpoints } from '../engine/server/files/endpoints';
import { fileRoutes } from '../engine/server/files/routes';
import type { Context } from '../engine/server/gateway';
import type { Endpoint, FormRoutes } from '../engine/server/http/endpoint';
import { endpointsOf } from '../engine/server/http/resourceEndpoints';
import { importEndpoints, importRoutes, type Importers } from '../engine/server/import/routes';
import type { Job } from '../engine/server/jobs';
import { logEndpoints } from '../engine/server/logs/endpoints';
import { sweep } from '../engine/server/sweep';
import { accountBehaviour } from '../features/accounts/server/behaviour';
import { signInEndpoints } from '../features/accounts/server/signIn';
import { userEndpoints } from '../features/accounts/server/user';
import { expireBookings } from '../features/clinic/server/arrival';
import { appointBehaviour } from '../features/clinic/server/bookings';
import { couponBehaviour, issuedCouponBehaviour } from '../features/clinic/server/coupons';
import { erasureEndpoints } from '../features/erasure/server/endpoints';
import { reportEndpoints } from '../features/families/server/endpoints';
import { homeEndpoint } from '../features/home/server/endpoints';
import { messageBehaviour, templateBehaviour } from '../features/messages/server/behaviour';
import { pushEndpoints } from '../features/messages/server/endpoints';
import { callWebhook } from '../features/messages/server/guardians';
import { beginMessages } from '../features/messages/server/schedule';
import { noticeEndpoints } from '../features/notices/server/endpoints';
import { campusBehaviour, hospitalBehaviour } from '../features/organisation/server/behaviour';
import { organisationEndpoints } from '../features/organisation/server/endpoints';
import { statisticsEndpoints } from '../features/statistics/server/endpoints';
import { supervisionBehaviour } from '../features/supervision/server/behaviour';
import { supervisionEndpoints } from '../features/supervision/server/endpoints';
import { caseImporter } from '../features/visits/server/caseImport';
import { caseBehaviour } from '../features/visits/server/cases';
import { dictionaryEndpoints } from '../features/visits/server/dictionaries';
import { programmeEndpoints } from '../features/visits/server/endpoints';
import { modelBehaviour, quotaBehaviour } from '../features/visits/server/models';
import { questionBehaviour } from '../features/visits/server/modelTypes';
import { rosterRoute } from '../features/visits/server/rosterRoute';
import {
  warningBehaviour,
  warningEndpoints,
  warningJob,
} from '../features/warnings/server/endpoints';
import { warningRuleBehaviour } from '../features/warnings/server/rules';
import { resources } from '../resources';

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

// Everything the server does: what the manifests give, and what each domain adds by hand.
import { resources } from '../resources';
import { notice } from '../resources/notice';
import { accountBehaviour } from './accounts/behaviour';
import { signInEndpoints } from './accounts/signIn';
import { userEndpoints } from './accounts/user';
import { fileEndpoints } from './files/endpoints';
import { fileRoutes } from './files/routes';
import type { Context } from './gateway';
import type { Endpoint, FormRoutes } from './http/endpoint';
import { endpointsOf } from './http/resourceEndpoints';
import { logEndpoints } from './logs/endpoints';
import type { Job } from './jobs';
import { noticeEndpoints } from './notices/endpoints';
import { campusBehaviour, hospitalBehaviour } from './organisation/behaviour';
import { organisationEndpoints } from './organisation/endpoints';
import { caseBehaviour } from './programme/cases';
import { dictionaryEndpoints } from './programme/dictionaries';
import { programmeEndpoints } from './programme/endpoints';
import { modelBehaviour, quotaBehaviour } from './programme/models';
import { questionBehaviour } from './programme/modelTypes';
import { rosterRoute } from './programme/rosterRoute';
import { reportEndpoints } from './reports/endpoints';
import { sweep } from './sweep';
import { statisticsEndpoints } from './statistics/endpoints';

export const behaviours: Context['behaviours'] = {
  hospital: hospitalBehaviour,
  campus: campusBehaviour,
  doctor: accountBehaviour,
  admin: accountBehaviour,
  question: questionBehaviour,
  quota: quotaBehaviour,
  model: modelBehaviour,
  diagnose: caseBehaviour,
};

export const endpoints: readonly Endpoint[] = [
  ...logEndpoints,
  ...resources.records.flatMap((each) => (each === notice ? noticeEndpoints : endpointsOf(each))),
  ...signInEndpoints,
  ...userEndpoints,
  ...organisationEndpoints,
  ...fileEndpoints,
  ...dictionaryEndpoints,
  ...programmeEndpoints,
  ...reportEndpoints,
  ...statisticsEndpoints,
];

export const jobs: readonly Job[] = [sweep];

export const formRoutes: readonly FormRoutes[] = [rosterRoute, fileRoutes];

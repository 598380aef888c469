// Everything the server does: what the manifests give, and what each domain adds by hand.
import { resources } from '../resources';
import { accountBehaviour } from './accounts/behaviour';
import { signInEndpoints } from './accounts/signIn';
import { userEndpoints } from './accounts/user';
import { fileEndpoints } from './files/endpoints';
import type { Context } from './gateway';
import type { Endpoint } from './http/endpoint';
import { endpointsOf } from './http/resourceEndpoints';
import { campusBehaviour, hospitalBehaviour } from './organisation/behaviour';
import { organisationEndpoints } from './organisation/endpoints';

export const behaviours: Context['behaviours'] = {
  hospital: hospitalBehaviour,
  campus: campusBehaviour,
  doctor: accountBehaviour,
  admin: accountBehaviour,
};

export const endpoints: readonly Endpoint[] = [
  ...resources.all.flatMap(endpointsOf),
  ...signInEndpoints,
  ...userEndpoints,
  ...organisationEndpoints,
  ...fileEndpoints,
];

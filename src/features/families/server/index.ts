import type { ServerFeature } from '@/engine/server/feature';
import { readEndpoint } from '@/engine/server/http/endpoint';
import { REPORT_CALLS as CALLS } from '../calls';
import { reportByToken, reportsByIdCard } from './parents';
import {
  parentLink,
  parentNotices,
  reportLink,
  revokeLink,
  revokeOutdatedLinks,
  staffReport,
} from './reports';

export { forgetLookups } from './parents';
export { reportLink } from './reports';

export const familiesServer: ServerFeature = {
  behaviours: { diagnose: { afterChanges: revokeOutdatedLinks } },
  endpoints: [
    readEndpoint(CALLS.report, staffReport),
    { method: 'POST', path: CALLS.link, handle: parentLink },
    { method: 'DELETE', path: CALLS.link, handle: revokeLink },
    { method: 'POST', path: CALLS.notices, handle: parentNotices },
    { method: 'GET', path: CALLS.byToken, needs: 'nothing', handle: reportByToken },
    { method: 'POST', path: CALLS.byIdCard, needs: 'nothing', handle: reportsByIdCard },
  ],
  tables: [reportLink],
};

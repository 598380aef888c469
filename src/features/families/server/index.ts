import type { ServerFeature } from '@/engine/server/feature';
import type { Context, RowChange } from '@/engine/server/gateway';
import { readEndpoint } from '@/engine/server/http/endpoint';
import type { caseResource } from '@/resources/case';
import { REPORT_CALLS as CALLS } from '../calls';
import { recordWithdrawals, withdrawnConsents } from './consent';
import { reportByToken, reportsByIdCard } from './parents';
import { parentLink, parentNotices, revokeLink, revokeOutdatedLinks, staffReport } from './reports';
import { revokedLinks } from './revocations';
import { reportLink } from './tables';

export { forgetLookups } from './parents';
export { revokeLinks } from './revocations';
export { reportLink } from './tables';

export const familiesServer: ServerFeature = {
  behaviours: {
    diagnose: {
      async afterChanges(context: Context, changes: readonly RowChange<typeof caseResource>[]) {
        await revokeOutdatedLinks(context, changes);
        await recordWithdrawals(context, changes);
      },
    },
  },
  decisions: [revokedLinks, withdrawnConsents],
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

import type { ServerFeature } from '../../../engine/server/feature';
import { readEndpoint, type Call } from '../../../engine/server/http/endpoint';
import { idIn } from '../../../engine/server/http/request';
import { caseResource } from '../../../resources/case';
import { model } from '../../../resources/model';
import { REPORT_CALLS as CALLS } from '../calls';
import { reportByToken, reportsByIdCard } from './parents';
import { parentLink, parentNotices, reportLink, revokeLink, staffReport } from './reports';

export { forgetLookups } from './parents';
export { reportLink } from './reports';

export const familiesServer: ServerFeature = {
  endpoints: [
    readEndpoint(CALLS.report, (call) => staffReport(call, idIn(call, caseResource))),
    {
      method: 'POST',
      path: CALLS.link,
      handle: (call: Call) => parentLink(call, idIn(call, caseResource)),
    },
    {
      method: 'DELETE',
      path: CALLS.link,
      handle: (call: Call) => revokeLink(call, idIn(call, caseResource)),
    },
    {
      method: 'POST',
      path: CALLS.notices,
      handle: (call: Call) => parentNotices(call, idIn(call, model)),
    },
    { method: 'GET', path: CALLS.byToken, needs: 'nothing', handle: reportByToken },
    { method: 'POST', path: CALLS.byIdCard, needs: 'nothing', handle: reportsByIdCard },
  ],
  tables: [reportLink],
};

import type { Report } from '@/dental/report';
import { listOf, NOTHING, orNull, shape, TEXT } from '@/engine/core/openapi/schemas';
import type { ServerFeature } from '@/engine/server/feature';
import type { Context, RowChange } from '@/engine/server/gateway';
import { endpoint, keyEndpoint } from '@/engine/server/http/endpoint';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import { PROOF_FIELDS, REPORT_CALLS as CALLS, type FoundReport, type Notice } from '../calls';
import { recordWithdrawals, withdrawnConsents } from './consent';
import { caseOfToken, casesOfProof, disclose, discloseAll } from './parents';
import { parentLink, parentNotices, revokeLink, revokeOutdatedLinks, staffReport } from './reports';
import { revokedLinks } from './revocations';
import { reportLink } from './tables';

export {
  caseForParents,
  caseOfKey,
  disclose,
  forgetLookups,
  KEY_FIELDS,
  isSameName,
  lastFourDigits,
  normaliseName,
  PARENT_ACTOR,
} from './parents';
export { ensureTokens } from './reports';
export { revokeLinks } from './revocations';
export { reportLink } from './tables';

const REPORT = shape<Report>('Report');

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
    endpoint({
      path: CALLS.report,
      summary: ['个案的报告', 'The report, as staff see it'],
      access: { right: 'read', of: caseResource },
      answer: REPORT,
      handle: staffReport,
    }),
    endpoint({
      method: 'POST',
      path: CALLS.link,
      summary: ['取得家长链接的令牌', "The token of the parents' link, made if there is none"],
      access: { right: 'read', of: caseResource },
      answer: orNull(TEXT),
      handle: parentLink,
    }),
    endpoint({
      method: 'DELETE',
      path: CALLS.link,
      summary: ['作废家长链接', "Revoke the parents' link"],
      access: { right: 'update', of: caseResource },
      answer: NOTHING,
      handle: revokeLink,
    }),
    endpoint({
      method: 'POST',
      path: CALLS.notices,
      summary: ['打印用的报告和令牌', "A model's reports and tokens, for printing"],
      access: { right: 'read', of: model },
      answer: listOf(shape<Notice>('Notice')),
      handle: parentNotices,
    }),
    keyEndpoint({
      path: CALLS.byToken,
      summary: ['家长凭链接查看报告', "The report that a parents' link opens"],
      access: 'key',
      params: { token: TEXT },
      unlock: caseOfToken,
      answer: REPORT,
      handle: disclose,
    }),
    keyEndpoint({
      method: 'POST',
      path: CALLS.byIdCard,
      summary: [
        '家长凭证件号查看报告',
        "A child's reports, latest first, for whoever knows their details",
      ],
      access: 'key',
      fields: PROOF_FIELDS,
      unlock: casesOfProof,
      answer: listOf(shape<FoundReport>('FoundReport')),
      handle: discloseAll,
    }),
  ],
  tables: [reportLink],
};

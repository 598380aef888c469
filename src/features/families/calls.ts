// The calls and addresses by which a case's report reaches the child's parents.
import { FAMILIES_PATH, type Label } from '@/config';
import type { Report } from '@/dental/report';
import { text } from '@/engine/core/fields';

export const PARENT_PAGES = {
  lookup: `${FAMILIES_PATH}/diagnose`,
  byIdCard: `${FAMILIES_PATH}/diagnose/:idCard`,
  byToken: `${FAMILIES_PATH}/diagnose/detail/:id`,
} as const;

export const REPORT_CALLS = {
  /** GET: the `Report` of an examined case. */
  report: '/api/fad/diagnose/:id/report',
  /** POST: the token of the parents' link, made if there is none. DELETE revokes it. */
  link: '/api/fad/diagnose/:id/link',
  /** POST: a `Notice` for each of the model's cases that parents may see. */
  notices: '/api/fad/model/:id/notices',
  /** GET, with no login: the `Report` that a token opens. */
  byToken: '/api/parent/report/:token',
  /** POST `PROOF_FIELDS`, with no login: the child's `FoundReport[]`, latest first. */
  byIdCard: '/api/parent/reports',
} as const;

/** How parents show that a child is theirs. Without an ID number, another document's will do. */
export const PROOF_FIELDS = {
  documentNumber: text(['证件号码', 'Document number'], { format: 'document', max: 30 }),
  idCard: text(['身份证号', 'ID number'], {
    required: true,
    format: 'idCard',
    when: { documentNumber: 'empty' },
  }),
  name: text(['孩子姓名', "Child's name"], { required: true, max: 50 }),
  phoneDigits: text(['家长电话后四位', "Last 4 digits of the guardian's phone"], {
    format: 'digits',
    min: 4,
    max: 4,
  }),
};

/** The one answer for an unknown token, a revoked token and a rejected case. */
export const DEAD_LINK: Label = [
  '链接无效或已失效，请联系学校或检查医院',
  'This link is wrong or no longer works. Ask the school or the examining hospital',
];

export interface Notice {
  readonly caseId: number;
  readonly token: string;
  readonly report: Report;
}

export interface FoundReport extends Report {
  /** With the same proof, it names this report in a `ReportKey`. */
  readonly caseId: number;
}

/** Opens one report: its link's `token`, a signed consent's `receipt`, or `PROOF_FIELDS` and its `caseId`. */
export type ReportKey = Readonly<Record<string, string | number>>;

import { described, listOf, NOTHING, objectOf, shape, TEXT } from '@/engine/core/openapi/schemas';
import type { ServerFeature } from '@/engine/server/feature';
import { endpoint, keyEndpoint, type Endpoint } from '@/engine/server/http/endpoint';
import { caseResource } from '@/resources/case';
import { consentResponse } from '@/resources/consentResponse';
import { model } from '@/resources/model';
import {
  CONSENT_CALLS as CALLS,
  type ClassState,
  type ClassTokens,
  type Invitation,
  type ModelConsents,
  type Receipt,
  type Received,
  type Signature,
  type Slip,
  type TeacherView,
} from '../calls';
import { deletedResponses, responseBehaviour } from './actions';
import { caseFollower } from './cases';
import { revokedClassLinks } from './classes';
import * as guardians from './guardians';
import { WITHDRAWALS } from './responses';
import * as staff from './staff';
import { classLink, consentSignature, signedLetter } from './tables';
import { openForTeacher, teacherView, tick, TICK_FIELDS, undoTick } from './teachers';

export { mergeResponses, returnResponses } from './cases';
export { guardianPaths } from './classes';
export { eraseResponses } from './erasure';
export { caseOfReceipt } from './guardians';
export { storeResponse } from './responses';
export { consentMissing } from './staff';
export { addUnsigned, changingResponses } from './standing';
export { waitingResponses } from './waiting';

const ofModel = { right: 'read', of: model };
const byToken = { access: 'key', params: { token: TEXT } } as const;
const signed = objectOf({ signature: shape<Signature>('Signature') });

const CLASSES = listOf(shape<ClassState>('ClassState'));
const SLIP = shape<Slip>('Slip');
const RECEIPT = shape<Receipt>('Receipt');
const TEACHER_VIEW = shape<TeacherView>('TeacherView');

const staffEndpoints: Endpoint[] = [
  endpoint({
    method: 'POST',
    path: CALLS.classLink,
    summary: ['取得班级的家长码和教师码', "A class's two tokens, made if it has none"],
    access: ofModel,
    fields: staff.CLASS_FIELDS,
    answer: shape<ClassTokens>('ClassTokens'),
    handle: staff.makeClassLink,
  }),
  endpoint({
    method: 'DELETE',
    path: CALLS.classLink,
    summary: ['作废班级的家长码或教师码', "Revoke one of a class's tokens, or both"],
    access: { right: 'update', of: caseResource },
    query: staff.REVOKE_FIELDS,
    answer: NOTHING,
    handle: staff.revokeClassLink,
  }),
  endpoint({
    path: CALLS.classes,
    summary: ['各班的回执情况和令牌', "Each class's counts and tokens"],
    access: ofModel,
    answer: CLASSES,
    handle: (call) => staff.listClasses(call, 'asTheyAre'),
  }),
  endpoint({
    method: 'POST',
    path: CALLS.classes,
    summary: ['为各班补齐令牌', "Each class's counts and tokens, made where it has none"],
    access: ofModel,
    answer: CLASSES,
    handle: (call) => staff.listClasses(call, 'made'),
  }),
  endpoint({
    path: CALLS.consents,
    summary: ['各个案的知情同意', "Each case's consent, for an open exam sheet"],
    access: ofModel,
    query: { since: described(TEXT, "The last answer's stamp") },
    answer: shape<ModelConsents>('ModelConsents'),
    handle: staff.modelConsents,
  }),
  endpoint({
    path: CALLS.slips,
    summary: ['打印用的已签回执', "A model's signed responses, for printing"],
    access: ofModel,
    answer: listOf(SLIP),
    handle: staff.modelSlips,
  }),
  endpoint({
    path: CALLS.slip,
    summary: ['回执的签名和所签内容', "A response's signature, and the letter that was signed"],
    access: { right: 'read', of: consentResponse },
    answer: SLIP,
    handle: staff.oneSlip,
  }),
];

const guardianEndpoints: Endpoint[] = [
  keyEndpoint({
    ...byToken,
    path: CALLS.guardian,
    summary: ['家长凭班级码阅读告家长书', "The letter that a class's code opens"],
    unlock: guardians.openForGuardians,
    answer: shape<Invitation>('Invitation'),
    handle: guardians.invitation,
  }),
  keyEndpoint({
    ...byToken,
    method: 'POST',
    path: CALLS.guardian,
    summary: ['家长提交回执', 'Send a signed response. The answer never tells whether it matched'],
    fields: { ...guardians.CLAIM_FIELDS, ...guardians.ANSWER_FIELDS },
    body: signed,
    unlock: guardians.openForGuardians,
    answer: shape<Received>('Received'),
    handle: (opened, call) => guardians.inEvenTime(guardians.respond(opened, call)),
  }),
  keyEndpoint({
    ...byToken,
    path: CALLS.receipt,
    summary: [
      '家长查看自己的回执和结果',
      "A private link's response, and later the child's report",
    ],
    unlock: guardians.openReceipt,
    answer: RECEIPT,
    handle: guardians.toReceipt,
  }),
  keyEndpoint({
    ...byToken,
    method: 'POST',
    path: CALLS.receipt,
    summary: ['家长更改回执', 'Sign a new answer in its place'],
    fields: guardians.ANSWER_FIELDS,
    body: signed,
    unlock: guardians.openReceipt,
    answer: RECEIPT,
    handle: (held, call) => guardians.inEvenTime(guardians.changeAnswer(held, call)),
  }),
  keyEndpoint({
    ...byToken,
    method: 'POST',
    path: CALLS.withdraw,
    summary: ['家长撤回同意', 'Withdraw consent to treatment, or to keeping the data'],
    fields: guardians.WITHDRAWAL_FIELDS,
    unlock: guardians.openReceipt,
    answer: RECEIPT,
    handle: (_held, call) => guardians.inEvenTime(guardians.withdrawAnswer(call)),
  }),
];

const forTeacher = { ...byToken, unlock: openForTeacher, answer: TEACHER_VIEW };

const teacherEndpoints: Endpoint[] = [
  keyEndpoint({
    ...forTeacher,
    path: CALLS.teacher,
    summary: ['班主任查看回执进度', 'Who has answered, and who has opened their result'],
    handle: teacherView,
  }),
  keyEndpoint({
    ...forTeacher,
    method: 'PUT',
    path: CALLS.tick,
    summary: ['班主任登记纸质回执', "Tick a child's paper slip"],
    fields: TICK_FIELDS,
    handle: tick,
  }),
  keyEndpoint({
    ...forTeacher,
    method: 'DELETE',
    path: CALLS.tick,
    summary: ['班主任撤销登记', 'Undo the tick'],
    handle: undoTick,
  }),
];

export const consentServer: ServerFeature = {
  behaviours: { diagnose: caseFollower, consentResponse: responseBehaviour },
  decisions: [revokedClassLinks, WITHDRAWALS.treatment, WITHDRAWALS.data, deletedResponses],
  endpoints: [...staffEndpoints, ...guardianEndpoints, ...teacherEndpoints],
  tables: [classLink, signedLetter, consentSignature],
};

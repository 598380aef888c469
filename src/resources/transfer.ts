import {
  anyAdmin,
  choice,
  defineResource,
  edition,
  enumeration,
  everyone,
  longText,
  number,
  reference,
  Role,
  text,
} from '../manifest';
import { childFields, derivedFields, inSameRound } from './case';
import { year, yearType } from './model';
import { modelTypeId } from './modelType';

const sides = enumeration(
  ['asking', '申请转入', 'Asked in'],
  ['offered', '对方转来', 'Sent in'],
  ['giving', '转出', 'Out'],
);

const statuses = enumeration(
  ['toAnswer', '待答复', 'To answer', 'warning'],
  ['awaited', '等待对方', 'Awaiting them', 'info'],
  ['done', '已转学', 'Transferred', 'success'],
  ['declined', '未同意', 'Declined', 'error'],
  ['withdrawn', '已撤回', 'Withdrawn', 'neutral'],
  ['lapsed', '已失效', 'Lapsed', 'neutral'],
);

/** Erasure blanks these, so the log keeps none of them. */
const ofChild = { unlogged: true } as const;
const inner = { hidden: true, decimals: 0 } as const;
const ifOffered = { when: { side: ['offered'] } } as const;

const modelId = reference(['本方模型', 'Our model'], 'model', { owned: true });
const reason = longText(['原因', 'Reason'], { max: 200, ...ofChild });

/**
 * One side's record of a case's move between two models. Each side has its own row, which holds
 * only what that side may know. The server writes both.
 */
export const transfer = defineResource({
  name: 'transfer',
  label: ['转学', 'Transfer'],
  route: '/diagnose/transfer',
  pages: 'dialog',
  api: '/api/fad/transfer',
  menu: { icon: 'school', label: ['转学', 'Transfers'] },
  access: {
    read: everyone,
    scope: {
      through: ['modelId', 'offeredToId'],
      editions: 'edition',
      byRole: { field: 'side', values: { [Role.doctor]: ['asking'] } },
    },
  },
  fields: {
    name: { ...childFields.name, ...ofChild },
    side: choice(['方向', 'Direction'], sides, { required: true }),
    status: choice(['状态', 'Status'], statuses, { required: true }),
    hospitalId: reference(['本方医院', 'Our hospital'], 'hospital', {
      required: true,
      owned: true,
    }),
    modelId,
    grade: { ...childFields.grade, ...ofChild },
    className: { ...childFields.className, ...ofChild },
    other: text(['对方', 'Other side'], { max: 400 }),
    askedFor: text(['对方填写的儿童', 'Child as they wrote'], ofChild),
    reason,
    modelTypeId: { ...modelTypeId, owned: true },
    year,
    yearType,
    schoolType: derivedFields.schoolType,
    // A case that is sent to a hospital has no model there until its admin picks one.
    offeredToId: reference(['接收医院', 'Sent to'], 'hospital', { hidden: true, owned: true }),
    // No references, so that the row shows no name from them and keeps neither from being deleted.
    caseId: number(['个案', 'Case'], { ...inner, required: true }),
    askerId: number(['申请人', 'Asked by'], inner),
    edition,
  },
  actions: {
    agree: {
      label: ['同意', 'Agree'],
      allow: anyAdmin,
      when: { status: ['toAnswer'] },
      confirm: [
        '个案连同检查结果和知情同意转到接收方，此后由接收方完成和复查。已做的封闭和涂氟仍计入原医院。',
        'The case moves with its findings and consent, for the receiving side to finish and recheck. Treatment so far still counts where it was done.',
      ],
      fields: {
        modelId: {
          ...modelId,
          ...ifOffered,
          required: true,
          within: { ...inSameRound, hospitalId: 'hospitalId' },
        },
        grade: { ...childFields.grade, ...ifOffered },
        className: { ...childFields.className, ...ifOffered },
      },
    },
    decline: {
      label: ['不同意', 'Decline'],
      allow: anyAdmin,
      when: { status: ['toAnswer'] },
      confirm: ['对方会看到您填写的原因。', 'The other side will read your reason.'],
      fields: { reason: { ...reason, required: true } },
    },
    withdraw: {
      label: ['撤回', 'Withdraw'],
      allow: everyone,
      when: { status: ['awaited'] },
      confirm: ['撤回后个案留在原处。', 'The case stays where it is.'],
    },
  },
  list: {
    columns: ['name', 'side', 'status', 'modelId', 'other', 'reason', 'createdAt'],
    filters: ['status', 'side', 'modelId', 'year'],
  },
});

import {
  choice,
  count,
  defineResource,
  edition,
  enabled,
  enumeration,
  flag,
  formula,
  money,
  number,
  period,
  references,
  state,
  sum,
  text,
} from '../manifest';
import { hospitalId, ofHospital } from './hospital';

const kinds = enumeration([1, '满减', 'Amount off', 'warning'], [2, '折扣', 'Discount', 'info']);

/** Of what has dates and a switch. */
export const periodStates = enumeration(
  ['live', '启用', 'Enabled', 'success'],
  ['coming', '未开始', 'Not started', 'info'],
  ['ended', '已结束', 'Ended', 'neutral'],
  ['off', '停用', 'Disabled', 'neutral'],
);

/** These stay as they are once anyone holds the coupon. */
export const terms = {
  kind: choice(['类型', 'Kind'], kinds, {
    required: true,
    default: 1,
    help: ['发放后，优惠内容不能再修改', 'The terms are fixed once one is issued'],
  }),
  amountOff: money(['减免金额', 'Amount off'], { required: true, min: 0.01, when: { kind: [1] } }),
  percentOff: number(['减免比例（%）', 'Percent off'], {
    required: true,
    decimals: 0,
    min: 1,
    max: 100,
    when: { kind: [2] },
    help: ['填 15 即 8.5 折', 'With 15, the customer pays 85%'],
  }),
  minimumSpend: money(['最低消费', 'Minimum spend'], {
    atLeast: 'amountOff',
    help: ['留空表示无门槛', 'Leave empty for none'],
  }),
  serviceIds: references(['适用服务', 'Services'], 'service', {
    within: ofHospital,
    help: ['留空表示全部适用', 'Leave empty for all'],
  }),
};

export const code = text(['券码', 'Code'], { required: true, format: 'code', exact: true });

export const phone = text(['手机号', 'Mobile number'], {
  required: true,
  format: 'phone',
  personal: true,
});

export const Issue = { unused: 1, redeemed: 2, revoked: 3 } as const;

export const coupon = defineResource({
  name: 'coupon',
  label: ['优惠券', 'Coupon'],
  route: '/coupon',
  pages: { edit: 'edit' },
  api: '/api/biz/coupon',
  menu: { icon: 'coupon', tag: 'coupon', label: ['优惠券管理', 'All coupons'] },
  access: {
    read: ['coupon'],
    write: ['coupon'],
    lookup: ['banner'],
    scope: { hospital: 'hospitalId', editions: 'edition' },
  },
  fields: {
    hospitalId,
    name: text(['名称', 'Name'], { required: true, max: 50, search: true }),
    ...terms,
    ...period,
    quantity: number(['发行数量', 'Quantity'], {
      required: true,
      decimals: 0,
      min: 1,
      atLeast: 'issued',
    }),
    issued: count(['已发放数', 'Number issued'], 'issuedCoupon', {
      where: { status: [Issue.unused, Issue.redeemed] },
    }),
    remaining: formula(['剩余数', 'Number left'], 'quantity - issued', { decimals: 0 }),
    redeemed: count(['已核销数', 'Number redeemed'], 'issuedCoupon', {
      where: { status: [Issue.redeemed] },
    }),
    redemptionRate: formula(['核销率（%）', 'Redeemed (%)'], 'redeemed / issued * 100', {
      decimals: 1,
    }),
    reductions: sum(['已优惠金额', 'Given in reductions'], 'issuedCoupon', 'reduction', {
      money: true,
    }),
    claimable: flag(['家长自行领取', 'Guardians may claim it'], {
      help: [
        '在诊所主页上展示。轮播图指向的券也会展示',
        "Shows it on the clinic's page, as a banner to it does",
      ],
    }),
    enabled,
    state: state(enabled.label, periodStates, {
      inPlaceOf: 'enabled',
      rules: [
        ['ended', { endDate: 'past' }],
        ['off', { enabled: false }],
        ['coming', { startDate: 'future' }],
        ['live'],
      ],
    }),
    edition,
  },
  actions: {
    issue: {
      label: ['发放', 'Issue'],
      allow: ['coupon'],
      when: { enabled: [true] },
      fields: { phone },
      shows: { code },
    },
  },
  links: [{ label: ['发放记录', 'Codes'], to: '/coupon/issued?couponId=:id' }],
  sections: [
    { label: ['基本信息', 'Basics'], fields: ['hospitalId', 'name'] },
    {
      label: ['优惠内容', 'Terms'],
      fields: ['kind', 'amountOff', 'percentOff', 'minimumSpend', 'serviceIds'],
    },
    {
      label: ['期限与数量', 'Period and supply'],
      fields: ['startDate', 'endDate', 'quantity', 'claimable', 'enabled', 'state'],
    },
    {
      label: ['使用情况', 'Use so far'],
      fields: ['issued', 'remaining', 'redeemed', 'redemptionRate', 'reductions'],
    },
  ],
  copy: { except: ['startDate', 'endDate'] },
  list: {
    columns: [
      'name',
      'amountOff',
      'percentOff',
      'quantity',
      'issued',
      'reductions',
      'endDate',
      'state',
    ],
    filters: ['kind', 'state', 'endDate', 'remaining'],
    totals: ['quantity', 'issued', 'remaining', 'redeemed', 'reductions'],
  },
});

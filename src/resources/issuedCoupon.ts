import {
  choice,
  defineResource,
  enumeration,
  formula,
  moment,
  money,
  reference,
  state,
} from '../manifest';
import { code, Issue, phone } from './coupon';

const statuses = enumeration(
  [Issue.unused, '未使用', 'Unused', 'info'],
  [Issue.redeemed, '已核销', 'Redeemed', 'success'],
  [Issue.revoked, '已作废', 'Revoked', 'neutral'],
);

const [EXPIRED, SUSPENDED] = [4, 5];
const states = [
  ...statuses,
  ...enumeration(
    [EXPIRED, '已过期', 'Expired', 'neutral'],
    [SUSPENDED, '已停用', 'Disabled', 'warning'],
  ),
];

const spend = money(['消费金额', 'Spend'], { min: 0.01 });
const serviceId = reference(['消费服务', 'Service'], 'service');
const reduction = money(['优惠金额', 'Reduction']);
const payable = formula(['应收金额', 'To pay'], 'spend - reduction', { money: true });

/** One coupon in one customer's hands. Only actions write it. */
export const issuedCoupon = defineResource({
  name: 'issuedCoupon',
  label: ['已发优惠券', 'Issued coupon'],
  route: '/coupon/issued',
  pages: 'dialog',
  api: '/api/biz/coupon/issued',
  menu: { icon: 'list', tag: 'coupon', label: ['发放与核销', 'Issued coupons'] },
  access: { read: ['coupon'], scope: { through: 'couponId' } },
  fields: {
    code,
    couponId: reference(['优惠券', 'Coupon'], 'coupon', { required: true }),
    // Erasing a child empties it.
    phone: { ...phone, required: false },
    status: choice(['状态', 'Status'], statuses, { required: true, default: Issue.unused }),
    state: state(['状态', 'Status'], states, {
      inPlaceOf: 'status',
      rules: [
        [Issue.redeemed, { status: Issue.redeemed }],
        [Issue.revoked, { status: Issue.revoked }],
        [EXPIRED, { 'couponId.endDate': 'past' }],
        [SUSPENDED, { 'couponId.enabled': false }],
        [Issue.unused],
      ],
    }),
    redeemedAt: moment(['核销时间', 'Redeemed at']),
    serviceId,
    spend,
    reduction,
    payable,
  },
  title: 'code',
  unique: [['code']],
  workflow: {
    field: 'status',
    moves: {
      redeem: {
        label: ['核销', 'Redeem'],
        allow: ['coupon'],
        by: 'code',
        from: [Issue.unused],
        to: Issue.redeemed,
        when: { 'couponId.enabled': true },
        fields: { spend: { ...spend, required: true }, serviceId },
        shows: { spend, reduction, payable },
      },
      revoke: {
        label: ['作废', 'Revoke'],
        bulk: true,
        allow: ['coupon'],
        from: [Issue.unused],
        to: Issue.revoked,
        confirm: ['作废后券码失效，名额退回。', 'The code stops working, and its place is free.'],
      },
    },
  },
  list: {
    columns: ['code', 'couponId', 'phone', 'state', 'createdAt', 'redeemedAt', 'reduction'],
    filters: ['code', 'phone', 'couponId', 'state', 'redeemedAt'],
    totals: ['spend', 'reduction', 'payable'],
  },
});

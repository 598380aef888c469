import { defineResource, number, text } from '../manifest';
import { hospitalId, period } from './businessFields';
import { code, phone, terms } from './couponFields';
import { edition } from './programmeFields';
import { enabled } from './sharedFields';

const count = { required: true, decimals: 0, computed: true, default: 0 } as const;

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
    issued: number(['已发放数', 'Number issued'], count),
    redeemed: number(['已核销数', 'Number redeemed'], count),
    enabled,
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
  list: {
    columns: ['name', 'amountOff', 'percentOff', 'quantity', 'issued', 'endDate', 'enabled'],
    filters: ['kind', 'enabled', 'endDate'],
  },
});

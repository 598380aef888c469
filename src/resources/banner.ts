import { bannerJumpPages } from '../config/enumerations';
import type { Label } from '../config/label';
import type { ReferenceField } from '../engine/core/fields';
import {
  choice,
  date,
  defineResource,
  edition,
  enabled,
  enumeration,
  image,
  order,
  reference,
  state,
  text,
} from '../manifest';
import { periodStates } from './coupon';
import { hospitalOrArea, ofHospital } from './hospital';

const states = [
  ...periodStates,
  ...enumeration(['broken', '目标已下线', 'Target withdrawn', 'warning']),
];

/** Asked for only on its own jump page, which is named after the resource. `shown` is its switch. */
function target(label: Label, page: string, shown: string): ReferenceField {
  return reference(label, page, {
    required: true,
    when: { jumpPage: [page] },
    within: ofHospital,
    where: { [shown]: true },
  });
}

export const banner = defineResource({
  name: 'banner',
  label: ['轮播图', 'Banner'],
  route: '/org/banner',
  pages: 'dialog',
  api: '/api/biz/banner',
  menu: { icon: 'banner', tag: 'banner' },
  access: {
    read: ['banner'],
    write: ['banner'],
    scope: { hospital: 'hospitalId', region: 'regionCode', editions: 'edition' },
  },
  fields: {
    title: text(['标题', 'Title'], { required: true, max: 50, search: true }),
    ...hospitalOrArea,
    startDate: date(['开始日期', 'Start date']),
    endDate: date(['结束日期', 'End date'], { atLeast: 'startDate' }),
    jumpPage: choice(['跳转页面', 'Jump page'], bannerJumpPages),
    doctorId: target(['跳转医生', 'Doctor'], 'doctor', 'enabled'),
    activityId: target(['跳转活动', 'Activity'], 'activity', 'published'),
    serviceId: target(['跳转服务', 'Service'], 'service', 'onSale'),
    couponId: target(['跳转优惠券', 'Coupon'], 'coupon', 'enabled'),
    order,
    enabled,
    // Only a live banner reaches families, so it stops by itself while its target is withdrawn.
    state: state(enabled.label, states, {
      inPlaceOf: 'enabled',
      rules: [
        ['ended', { endDate: 'past' }],
        ['off', { enabled: false }],
        ['broken', { 'doctorId.enabled': false }],
        ['broken', { 'activityId.published': false }],
        ['broken', { 'activityId.endDate': 'past' }],
        ['broken', { 'serviceId.onSale': false }],
        ['broken', { 'couponId.enabled': false }],
        ['broken', { 'couponId.endDate': 'past' }],
        ['coming', { startDate: 'future' }],
        ['live'],
      ],
    }),
    image: image(['图片', 'Image'], { required: true, public: true }),
    edition,
  },
  title: 'title',
  list: {
    columns: ['image', 'title', 'hospitalId', 'jumpPage', 'endDate', 'order', 'state'],
    filters: ['hospitalId', 'jumpPage', 'state'],
    order: '+order',
  },
});

import { bannerJumpPages } from '../config/enumerations';
import type { Label } from '../config/label';
import type { ReferenceField } from '../engine/core/fields';
import {
  choice,
  date,
  defineResource,
  edition,
  enabled,
  image,
  order,
  reference,
  text,
} from '../manifest';
import { hospitalOrArea, ofHospital } from './hospital';

/** Asked for only on its own jump page, which is named after the resource. */
function target(label: Label, page: string): ReferenceField {
  return reference(label, page, { required: true, when: { jumpPage: [page] }, within: ofHospital });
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
    doctorId: target(['跳转医生', 'Doctor'], 'doctor'),
    activityId: target(['跳转活动', 'Activity'], 'activity'),
    serviceId: target(['跳转服务', 'Service'], 'service'),
    couponId: target(['跳转优惠券', 'Coupon'], 'coupon'),
    order,
    enabled,
    image: image(['图片', 'Image'], { required: true, public: true }),
    edition,
  },
  title: 'title',
  list: {
    columns: ['image', 'title', 'hospitalId', 'jumpPage', 'endDate', 'order', 'enabled'],
    filters: ['hospitalId', 'jumpPage', 'enabled'],
    order: '+order',
  },
});

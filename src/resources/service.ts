import {
  count,
  cover,
  defineResource,
  edition,
  flag,
  money,
  number,
  richText,
  text,
  video,
} from '../manifest';
import { Booking } from './appoint';
import { hospitalId } from './hospital';

export const service = defineResource({
  name: 'service',
  label: ['服务', 'Service'],
  route: '/service',
  pages: { edit: 'edit' },
  api: '/api/biz/service',
  menu: { icon: 'service', tag: 'service' },
  access: {
    read: ['service'],
    write: ['service'],
    // Bookings, banners and coupons name services.
    lookup: ['admin'],
    scope: { hospital: 'hospitalId', editions: 'edition' },
  },
  fields: {
    hospitalId,
    name: text(['服务名称', 'Service name'], { required: true, max: 50, search: true }),
    price: money(['价格', 'Price'], { required: true }),
    minutes: number(['时长（分钟）', 'Minutes'], { decimals: 0, min: 1, max: 1440 }),
    cover,
    video: video(['介绍视频', 'Video'], { public: true }),
    details: richText(['服务详情', 'Details'], { public: true }),
    onSale: flag(['状态', 'Status'], {
      default: true,
      words: { on: ['在售', 'On sale'], off: ['已下架', 'Withdrawn'] },
    }),
    bookings: count(['预约数', 'Bookings'], 'appoint', {
      where: { status: [Booking.booked] },
      help: ['不含已取消和已过期的', 'Without the cancelled and the expired'],
    }),
    edition,
  },
  unique: [['hospitalId', 'edition', 'name']],
  copy: true,
  list: {
    columns: ['cover', 'name', 'hospitalId', 'price', 'minutes', 'bookings', 'onSale'],
    filters: ['hospitalId', 'onSale'],
    totals: ['bookings'],
  },
});

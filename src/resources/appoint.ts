import { defineResource } from '../manifest';
import { arrivalFields, Booking, bookingFields } from './appointFields';

/** A booking that is still to be kept. Arrival leaves its status as it is. */
const awaited = { status: [Booking.booked], arrivedAt: 'empty' } as const;

const exam = '/diagnose/model/add/:modelId?case=:caseId';

export const appoint = defineResource({
  name: 'appoint',
  label: ['预约', 'Appointment'],
  route: '/org/appoint',
  pages: 'dialog',
  api: '/api/biz/appoint',
  menu: { icon: 'appointment', tag: 'admin' },
  access: {
    read: ['admin'],
    write: ['admin'],
    when: { update: awaited },
    scope: { hospital: 'hospitalId', editions: 'edition' },
  },
  fields: bookingFields,
  actions: {
    arrive: {
      label: ['登记到院', 'Check in'],
      allow: ['admin'],
      when: { ...awaited, date: 'today' },
      confirm: ['确认该儿童已到院。', 'Confirm that the child has arrived.'],
      fields: arrivalFields,
      opens: exam,
    },
    cancel: {
      label: ['取消预约', 'Cancel booking'],
      allow: ['admin'],
      when: awaited,
      confirm: ['取消后名额释放，不能恢复。', 'This frees the place, and cannot be undone.'],
      set: { status: Booking.cancelled },
    },
  },
  links: [{ label: ['检查', 'Exam'], to: exam }],
  list: {
    columns: [
      'name',
      'guardianPhone',
      'date',
      'halfDay',
      'status',
      'arrivedAt',
      'campusId',
      'serviceId',
      'modelId',
      'hospitalId',
    ],
    filters: ['guardianPhone', 'status', 'hospitalId', 'campusId', 'halfDay', 'date'],
    order: '-date',
  },
});

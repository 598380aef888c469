import { appointmentStatuses } from '../config/enumerations';
import {
  choice,
  date,
  defineResource,
  edition,
  enumeration,
  longText,
  moment,
  reference,
  state,
  text,
} from '../manifest';
import { childFields } from './case';
import { childId } from './child';
import { hospitalId, ofHospital } from './hospital';

export const Booking = { booked: 1, cancelled: 2, expired: 3 } as const;
export const HalfDay = { morning: 1, afternoon: 2 } as const;

export const BookedBy = { staff: 1, guardian: 2, unproved: 3 } as const;

const bookers = enumeration(
  [BookedBy.staff, '工作人员', 'Staff'],
  [BookedBy.guardian, '家长', 'Guardian'],
  [BookedBy.unproved, '家长（手机号未验证）', 'Guardian, phone not proved'],
);

const halfDays = enumeration(
  [HalfDay.morning, '上午', 'Morning'],
  [HalfDay.afternoon, '下午', 'Afternoon'],
);

const ARRIVED = 4;
const states = [...appointmentStatuses, ...enumeration([ARRIVED, '已到院', 'Arrived', 'success'])];

const ofCampus = { campusId: 'campusId' };

const bookingFields = {
  name: text(['儿童姓名', "Child's name"], { required: true, max: 50, search: true }),
  guardianPhone: text(['家长手机号', "Guardian's phone"], {
    required: true,
    format: 'phone',
    personal: true,
  }),
  hospitalId,
  campusId: reference(['院区', 'Campus'], 'campus', { required: true, within: ofHospital }),
  date: date(['预约日期', 'Date'], { required: true }),
  halfDay: choice(['时段', 'Half-day'], halfDays, { required: true }),
  doctorId: reference(['医生', 'Doctor'], 'doctor', { within: ofCampus, where: { enabled: true } }),
  modelId: reference(['模型', 'Model'], 'model', {
    within: ofCampus,
    where: { appointment: true },
    help: ['到院后加入该模型的名单', "On arrival the child joins this model's roster"],
  }),
  serviceId: reference(['服务', 'Service'], 'service', {
    within: ofHospital,
    where: { onSale: true },
    when: { modelId: 'empty' },
    edition: 'business',
  }),
  note: longText(['备注', 'Note'], { max: 500 }),
  status: choice(['状态', 'Status'], appointmentStatuses, {
    required: true,
    computed: true,
    default: Booking.booked,
  }),
  state: state(['状态', 'Status'], states, {
    inPlaceOf: 'status',
    rules: [
      [ARRIVED, { arrivedAt: 'filled' }],
      [Booking.cancelled, { status: Booking.cancelled }],
      [Booking.expired, { status: Booking.expired }],
      [Booking.expired, { date: 'past' }],
      [Booking.booked],
    ],
  }),
  bookedBy: choice(['预约人', 'Booked by'], bookers, {
    required: true,
    computed: true,
    default: BookedBy.staff,
  }),
  arrivedAt: moment(['到院时间', 'Arrived at'], { computed: true }),
  childId,
  caseId: reference(['个案', 'Case'], 'diagnose', { computed: true, hidden: true, weak: true }),
  edition,
};

const forModel = { when: { modelId: 'filled' } } as const;

/** They go to the case, where an erasure reaches them, so the booking's log keeps none. */
const arrivalFields = {
  gender: { ...childFields.gender, ...forModel, unlogged: true },
  birthDate: { ...childFields.birthDate, ...forModel, unlogged: true },
  idCard: { ...childFields.idCard, ...forModel },
  documentType: { ...childFields.documentType, ...forModel, unlogged: true },
  documentNumber: { ...childFields.documentNumber, ...forModel },
  // The answer to a refusal's question: a child's id in digits, "new" or "again".
  match: text(['是否同一人', 'Which child'], { hidden: true, ...forModel, unlogged: true }),
};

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
      bulk: true,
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
      'state',
      'arrivedAt',
      'bookedBy',
      'campusId',
      'serviceId',
      'modelId',
      'hospitalId',
    ],
    filters: ['guardianPhone', 'state', 'hospitalId', 'campusId', 'halfDay', 'date'],
    order: '-date',
    calendar: { start: 'date', part: 'halfDay' },
  },
});

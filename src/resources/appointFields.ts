// A booking's fields: what is asked when booking, and what a case needs besides.
import { appointmentStatuses } from '../config/enumerations';
import { choice, date, enumeration, longText, moment, reference, text } from '../manifest';
import { hospitalId, ofHospital } from './businessFields';
import { childFields } from './caseFields';
import { edition } from './programmeFields';

export const Booking = { booked: 1, cancelled: 2, expired: 3 } as const;
export const HalfDay = { morning: 1, afternoon: 2 } as const;

const halfDays = enumeration(
  [HalfDay.morning, '上午', 'Morning'],
  [HalfDay.afternoon, '下午', 'Afternoon'],
);

const ofCampus = { campusId: 'campusId' };

export const bookingFields = {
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
  arrivedAt: moment(['到院时间', 'Arrived at'], { computed: true }),
  caseId: reference(['个案', 'Case'], 'diagnose', { computed: true, hidden: true, weak: true }),
  edition,
};

const forModel = { when: { modelId: 'filled' } } as const;

export const arrivalFields = {
  gender: { ...childFields.gender, ...forModel },
  birthDate: { ...childFields.birthDate, ...forModel },
  idCard: { ...childFields.idCard, ...forModel },
};

import { appointmentModes, programmes, roundChoices } from '../config/enumerations';
import { Round } from '../dental/form';
import {
  anyAdmin,
  choice,
  date,
  defineResource,
  edition,
  everyone,
  flag,
  moment,
  number,
  reference,
  references,
  region,
  text,
} from '../manifest';
import { ofHospital } from './hospital';
import { modelTypeId } from './modelType';

/** The year in which the school year starts. */
export const year = number(['年度', 'Year'], {
  required: true,
  fixed: true,
  schoolYear: true,
  decimals: 0,
  min: 2000,
  max: 2100,
});

export const yearType = choice(['轮次', 'Round'], roundChoices, {
  required: true,
  computed: true,
  default: Round.firstVisit,
});

/** The share of children that a revisit or a supervision draws at random. */
export const samplePercent = number(['抽样比例（%）', 'Sample (%)'], {
  required: true,
  min: 1,
  max: 100,
  decimals: 1,
  default: 10,
});

/** One school's work in one round, or one campus's appointments. */
export const model = defineResource({
  name: 'model',
  label: ['模型', 'Model'],
  route: '/diagnose/model',
  pages: { create: 'create/:modelTypeId/:type', edit: 'edit/:modelTypeId/:type/:id' },
  api: '/api/fad/model',
  menu: { icon: 'settings', label: ['设置', 'Set-up'] },
  access: {
    read: everyone,
    write: anyAdmin,
    others: { import: everyone },
    scope: {
      hospital: 'hospitalId',
      regionOf: ['regionCode'],
      assigned: 'doctorIds',
      editions: 'edition',
    },
  },
  fields: {
    modelTypeId,
    year,
    appointment: flag(['方式', 'Mode'], {
      fixed: true,
      words: appointmentModes,
      help: ['入校，或由家长预约到院', 'At a school, or at the campus by appointment'],
    }),
    schoolId: reference(['学校', 'School'], 'school', {
      required: true,
      fixed: true,
      when: { appointment: [false] },
    }),
    hospitalId: reference(['执行医院', 'Hospital'], 'hospital', {
      required: true,
      fixed: true,
      wide: true,
    }),
    campusId: reference(['院区', 'Campus'], 'campus', {
      within: ofHospital,
      help: ['留空则为主院区', 'The main campus if empty'],
    }),
    startDate: date(['开始日期', 'Start date'], { required: true }),
    endDate: date(['结束日期', 'End date'], { required: true, atLeast: 'startDate' }),
    doctorIds: references(['执行医生', 'Doctors'], 'doctor', {
      within: ofHospital,
      max: 100,
      help: ['医生只能看到分配给自己的模型', 'Doctors see only the models they are assigned to'],
    }),
    regionCode: region(['计入地区', 'Counts in'], {
      help: [
        '留空则取学校或院区所在地区，此后不随其改变',
        "The school's or campus's if empty. It stays if they move",
      ],
    }),
    name: text(['模型名称', 'Model name'], {
      max: 200,
      search: true,
      help: ['留空则自动命名', 'Named for you if empty'],
    }),
    remindDays: number(['提前几天提醒', 'Remind, days before'], {
      decimals: 0,
      min: 1,
      max: 30,
      when: { appointment: [false] },
      help: ['自动提醒一次尚未答复的家长', 'Guardians who have not answered get one message'],
    }),
    remindedAt: moment(['提醒时间', 'Reminded at'], { computed: true }),
    type: choice(['项目', 'Programme'], programmes, { required: true, computed: true }),
    yearType,
    firstModelId: reference(['初诊模型', 'First visit'], 'model', { computed: true }),
    edition,
  },
  list: {
    columns: ['name', 'year', 'yearType', 'hospitalId', 'startDate'],
    filters: [
      'modelTypeId',
      'year',
      'yearType',
      'schoolId',
      'hospitalId',
      'regionCode',
      'startDate',
    ],
    calendar: { start: 'startDate', end: 'endDate' },
  },
});

import { roundChoices } from '../config/enumerations';
import { WARNING_KINDS, warningKinds, WARNINGS, warningStatuses } from '../dental/warnings';
import {
  choice,
  defineResource,
  edition,
  everyone,
  longText,
  moment,
  number,
  reference,
  region,
  Role,
  text,
} from '../manifest';
import { year } from './model';
import { modelTypeId } from './modelType';

const inner = { hidden: true, decimals: 0 } as const;
const measure = { required: true, hidden: true, decimals: 3, min: -1 } as const;
const subject = { owned: true, hidden: true } as const;
const note = longText(['处理说明', 'What was done'], { max: 500 });

const kindsByRole = Object.fromEntries(
  [Role.areaAdmin, Role.hospitalAdmin, Role.doctor].map((role) => [
    role,
    WARNING_KINDS.filter((kind) => WARNINGS[kind].responsible.includes(role)),
  ]),
);

/** Raised by an evaluation of the rules. Others than super admins see and handle theirs on Home. */
export const warning = defineResource({
  name: 'warning',
  label: ['预警', 'Warning'],
  route: '/warning',
  pages: 'dialog',
  api: '/api/fad/warning',
  menu: { icon: 'warning', tag: 'super_admin' },
  access: {
    read: ['super_admin'],
    others: { evaluate: ['super_admin'], readOnHome: everyone },
    scope: { through: ['modelId', 'quotaId'], byRole: { field: 'kind', values: kindsByRole } },
  },
  fields: {
    name: text(['预警对象', 'About'], { required: true, max: 200, search: true }),
    kind: choice(['预警类型', 'Kind'], warningKinds, { required: true }),
    status: choice(['状态', 'Status'], warningStatuses, { required: true, default: 'open' }),
    hospitalId: reference(['医院', 'Hospital'], 'hospital', { required: true }),
    modelTypeId,
    year,
    yearType: choice(['轮次', 'Round'], roundChoices),
    modelId: reference(['模型', 'Model'], 'model', subject),
    quotaId: reference(['任务量', 'Quota'], 'quota', subject),
    regionCode: region(['任务地区', 'For region'], { hidden: true, anyLevel: true }),
    supervisionId: reference(['督导', 'Supervision'], 'supervision', subject),
    figure: number(['数值', 'Figure'], measure),
    threshold: number(['阈值', 'Threshold'], measure),
    numerator: number(['分子', 'Numerator'], inner),
    sample: number(['样本量', 'Sample'], { ...inner, required: true }),
    closedAt: moment(['关闭时间', 'Closed at']),
    handledBy: text(['处理人', 'Handled by']),
    note,
    /** Its kind and subject, for as long as the condition lasts. Being unique, it is raised once. */
    condition: text(['条件', 'Condition'], { hidden: true, exact: true }),
    edition,
  },
  unique: [['condition']],
  workflow: {
    field: 'status',
    moves: {
      handle: {
        label: ['处理', 'Handle'],
        bulk: true,
        allow: everyone,
        from: ['open'],
        to: 'handled',
        fields: { note: { ...note, required: true } },
      },
    },
  },
  list: {
    columns: ['kind', 'name', 'status', 'createdAt'],
    filters: ['kind', 'status', 'hospitalId', 'year'],
  },
});

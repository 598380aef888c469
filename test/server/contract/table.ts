// Who may do what, spelt out by hand. Nothing here may be derived from the manifests. A resource
// that is not here is held to its manifest, by fromManifest.ts.
import { addDays, today } from '../../../src/config/calendar';

/** Five of the demo's hospitals. */
export const PLACES = {
  home: { name: '杭州市晨曦口腔医院', regionCode: '330106' },
  nextDoor: { name: '杭州市萧山区青禾医院', regionCode: '330109' },
  ningbo: { name: '宁波市海韵口腔医院', regionCode: '330203' },
  haikou: { name: '海口市椰风口腔医院', regionCode: '460106' },
  clinic: { name: '杭州贝芽口腔门诊部', regionCode: '330105', host: 'business.localhost' },
};

// `hospitals`: the places whose hospital the actor sees. `regions`: those whose district it sees,
// which is what counts for schools and institutions. `names`: the hospitals it may look up.
const zhejiang = ['home', 'nextDoor', 'ningbo'];
const country = [...zhejiang, 'haikou'];
const hangzhou = ['home', 'nextDoor'];
const only = (place, names) => ({ hospitals: [place], regions: [place], names });

// prettier-ignore
export const ACTORS = {
  super:      { phone: '12800000001', host: 'localhost', hospitals: country, regions: [...country, 'clinic'], names: country },
  zjSuper:    { phone: '12800000001', host: 'zj.localhost', hospitals: zhejiang, regions: [...zhejiang, 'clinic'], names: zhejiang },
  area:       { phone: '12800000002', host: 'localhost', hospitals: hangzhou, regions: [...hangzhou, 'clinic'], names: zhejiang },
  admin:      { phone: '12800000003', host: 'localhost', ...only('home', zhejiang) },
  doctor:     { phone: '12800000004', host: 'zj.localhost', ...only('home', zhejiang) },
  supervisor: { phone: '12800000005', host: 'localhost', ...only('nextDoor', zhejiang) },
  bizSuper:   { phone: '12800000001', host: 'business.localhost', hospitals: ['clinic'], regions: [...country, 'clinic'], names: ['clinic'] },
  bizArea:    { phone: '12890000001', host: 'business.localhost', hospitals: ['clinic'], regions: [...hangzhou, 'clinic'], names: ['clinic'] },
  bizAdmin:   { phone: '12800000007', host: 'children.localhost', ...only('clinic', ['clinic']) },
  bizDoctor:  { phone: '12890000002', host: 'business.localhost', ...only('clinic', ['clinic']) },
};

// Look up, read, create, update, delete. The columns follow ACTORS.
// prettier-ignore
export const RIGHTS = {
  //            super    zjSuper  area     admin    doctor   supervi… bizSuper bizArea  bizAdmin bizDoctor
  model:       ['LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LR---', 'LR---', 'LRCUD', 'LRCUD', 'LRCUD', 'LR---'],
  diagnose:    ['LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LRCU-', 'LRCU-', 'LRCUD', 'LRCUD', 'LRCUD', 'LRCU-'],
  quota:       ['LRCUD', 'LRCUD', 'LRCUD', 'LR---', '-----', '-----', 'LRCUD', 'LRCUD', 'LR---', '-----'],
  hospital:    ['LRCUD', 'LRCUD', 'LRCUD', 'LR-U-', 'LR---', 'LR---', 'LRCUD', 'LRCUD', 'LR-U-', 'LR---'],
  campus:      ['LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LR---', 'LR---', 'LRCUD', 'LRCUD', 'LRCUD', 'LR---'],
  department:  ['LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LR---', 'LR---', 'LRCUD', 'LRCUD', 'LRCUD', 'LR---'],
  doctor:      ['LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LR---', 'LR---', 'LRCUD', 'LRCUD', 'LRCUD', 'LR---'],
  school:      ['LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', 'LRCUD'],
  appoint:     ['LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', '-----', '-----', 'LRCUD', 'LRCUD', 'LRCUD', '-----'],
  institution: ['LRCUD', 'LRCUD', 'LRCUD', 'L----', '-----', '-----', 'L----', 'L----', 'L----', '-----'],
  admin:       ['LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', '-----', '-----', 'LRCUD', 'LRCUD', 'LRCUD', '-----'],
  skills:      ['LRCUD', 'LRCUD', 'LR---', 'LR---', 'LR---', 'LR---', 'LRCUD', 'LR---', 'LR---', 'LR---'],
  pathogen:    ['LRCUD', 'LRCUD', 'LR---', 'LR---', 'LR---', 'LR---', 'LRCUD', 'LR---', 'LR---', 'LR---'],
  category:    ['LRCUD', 'LRCUD', '-----', '-----', '-----', '-----', 'LRCUD', '-----', '-----', '-----'],
  question:    ['LRCUD', 'LRCUD', '-----', '-----', '-----', '-----', 'LRCUD', '-----', '-----', '-----'],
  modelType:   ['LRCUD', 'LRCUD', 'L----', 'L----', 'L----', 'L----', 'LRCUD', 'L----', 'L----', 'L----'],
  activity:    ['LRCUD', 'LRCUD', 'LRCUD', 'LRCUD', '-----', '-----', 'LRCUD', 'LRCUD', 'LRCUD', '-----'],
  miniProgram: ['LRCUD', 'LRCUD', '-----', '-----', '-----', '-----', 'LRCUD', '-----', '-----', '-----'],
};

/** Resources whose rows cannot be made at every place. The test file named has their rights. */
export const APART = {
  banner: 'business.test.ts',
  child: 'children.test.ts',
  coupon: 'business.test.ts',
  delivery: 'push.test.ts',
  issuedCoupon: 'business.test.ts',
  merge: 'children.test.ts',
  message: 'push.test.ts',
  service: 'business.test.ts',
  signUp: 'guardians.test.ts',
  notice: 'notices.test.ts',
  pushTemplate: 'push.test.ts',
  referral: 'referrals.test.ts',
  region: 'regions.test.ts',
  supervision: 'supervision.test.ts',
  transfer: 'transfers.test.ts',
  wallLink: 'statistics.test.ts',
  warningRule: 'warnings.test.ts',
  warning: 'warnings.test.ts',
};

let serial = 0;
let quotas = 0;
const round = {
  modelTypeId: 1,
  year: 2025,
  appointment: true,
  startDate: '2025-10-01',
  endDate: '2025-10-09',
};
const named = () => ({ name: `契约${++serial}` });
const account = () => ({ ...named(), phone: String(12891000000 + serial) });

const byHospital = (actor) => actor.hospitals;
const byRegion = (actor) => actor.regions;
const everywhere = () => Object.keys(PLACES);
const areaActors = ['super', 'zjSuper', 'area', 'bizSuper', 'bizArea'];

/**
 * For each resource: its API, the places an actor `sees`, and where it `creates` if that differs.
 * A new row `at` a place and a harmless `change` are given where the manifest's own will not do.
 */
export const RESOURCES = {
  model: {
    api: '/api/fad/model',
    sees: byHospital,
    at: ({ hospitalId, doctorIds }) => ({ ...named(), ...round, hospitalId, doctorIds }),
    change: { endDate: '2025-12-31' },
  },
  diagnose: {
    api: '/api/fad/diagnose',
    sees: byHospital,
    at: ({ modelId }) => ({ ...named(), modelId, gender: 0, birthDate: '2018-05-01' }),
    change: { note: '契约' },
  },
  quota: {
    api: '/api/fad/quota',
    sees: byHospital,
    // A hospital has one quota a year, and the first five made are those that stay.
    at: ({ hospitalId }) => ({
      hospitalId,
      modelTypeId: 1,
      year: ++quotas > 5 ? 2001 : 2000,
      amount: 9,
    }),
    change: { amount: 7 },
  },
  hospital: {
    api: '/api/sys/hospital',
    sees: byHospital,
    creates: byRegion,
    at: ({ regionCode }) => ({ ...named(), regionCode }),
    change: { address: '契约路1号' },
  },
  campus: { api: '/api/sys/hospital/campus', sees: byHospital },
  department: {
    api: '/api/sys/hospital/campus/department',
    sees: byHospital,
    at: ({ campusId }) => ({ ...named(), campusId }),
    change: { order: 7 },
  },
  doctor: {
    api: '/api/sys/doctor',
    sees: byHospital,
    at: ({ departmentId }) => ({ ...account(), departmentId, level: 1 }),
    change: { level: 3 },
  },
  school: {
    api: '/api/sys/school',
    // A school is in the edition of its responsible hospital.
    sees: (actor) => actor.regions.filter((place) => actor.names.includes(place)),
    at: ({ hospitalId, regionCode }) => ({ ...named(), type: 2, hospitalId, regionCode }),
    change: { contact: '契约' },
  },
  appoint: {
    api: '/api/biz/appoint',
    sees: byHospital,
    at: ({ campusId }) => ({
      ...named(),
      campusId,
      guardianPhone: '12890000009',
      date: addDays(today(), 300),
      halfDay: 1,
    }),
    change: { note: '契约' },
  },
  institution: {
    api: '/api/sys/institution',
    sees: (actor, name) => (areaActors.includes(name) ? actor.regions : []),
    madeOn: 'localhost',
    at: ({ regionCode }) => ({ ...named(), kind: 2, regionCode }),
    change: { contact: '契约' },
  },
  admin: {
    api: '/api/sys/admin',
    sees: byHospital,
    at: ({ hospitalId }) => ({ ...account(), role: 3, hospitalId }),
    change: { name: '契约改名' },
  },
  skills: { api: '/api/sys/skills', sees: everywhere },
  pathogen: { api: '/api/fad/etiology', sees: everywhere },
  category: { api: '/api/fad/category', sees: everywhere },
  question: {
    api: '/api/fad/template',
    sees: everywhere,
    at: () => ({ question: named().name, categoryId: 1, kind: 'text' }),
    change: { order: 7 },
  },
  modelType: { api: '/api/fad/model/type', sees: everywhere },
  activity: { api: '/api/biz/activity', sees: byHospital },
  miniProgram: { api: '/api/biz/mini-program', sees: byHospital },
};

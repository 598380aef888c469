import {
  anyAdmin,
  areaAdmins,
  defineResource,
  edition,
  number,
  reference,
  region,
  text,
} from '../manifest';
import { year } from './model';
import { modelTypeId } from './modelType';

export const quota = defineResource({
  name: 'quota',
  label: ['任务量', 'Quota'],
  route: '/diagnose/quota',
  pages: 'dialog',
  api: '/api/fad/quota',
  menu: { icon: 'statistics', tag: 'admin', label: ['任务量', 'Quotas'] },
  access: {
    read: anyAdmin,
    write: areaAdmins,
    scope: { hospital: 'hospitalId', regionOf: ['regionCode'], editions: 'edition' },
  },
  fields: {
    name: text(['名称', 'Name'], { required: true, computed: true, hidden: true, max: 200 }),
    hospitalId: reference(['医院', 'Hospital'], 'hospital', {
      required: true,
      fixed: true,
      wide: true,
    }),
    regionCode: region(['任务地区', 'For region'], {
      anyLevel: true,
      help: [
        '留空则计入该医院其余的全部工作',
        "If empty, it takes all the rest of the hospital's work",
      ],
    }),
    modelTypeId,
    year,
    amount: number(['任务量', 'Quota'], {
      required: true,
      decimals: 0,
      min: 1,
      help: ['窝沟封闭按牙数，涂氟按儿童人数', 'Teeth for sealant; distinct children for fluoride'],
    }),
    edition,
  },
  copy: { except: ['hospitalId'] },
  list: {
    columns: ['hospitalId', 'regionCode', 'modelTypeId', 'year', 'amount'],
    filters: ['hospitalId', 'regionCode', 'modelTypeId', 'year'],
    totals: ['amount'],
    // Teeth and children do not add up.
    totalsWithin: 'modelTypeId',
  },
});

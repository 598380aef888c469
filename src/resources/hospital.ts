import { editions } from '../config/enumerations';
import {
  anyAdmin,
  areaAdmins,
  choice,
  choices,
  defineResource,
  enumeration,
  everyone,
  files,
  image,
  MB,
  reference,
  region,
  richText,
  text,
  video,
} from '../manifest';
import { address, enabled, telephone } from './sharedFields';

const grades = enumeration(
  [1, '三级甲等', 'Tertiary A'],
  [2, '三级乙等', 'Tertiary B'],
  [3, '二级甲等', 'Secondary A'],
  [4, '二级乙等', 'Secondary B'],
  [5, '一级', 'Primary'],
  [6, '未定级', 'Ungraded'],
);

export const hospital = defineResource({
  name: 'hospital',
  label: ['医院', 'Hospital'],
  route: '/org/hospital',
  api: '/api/sys/hospital',
  menu: { icon: 'hospital', label: ['医院列表', 'Hospitals'] },
  access: {
    read: everyone,
    write: areaAdmins,
    update: anyAdmin,
    // A county often engages a city hospital.
    lookupAlso: 'province',
    scope: { hospital: 'id', region: 'regionCode', editions: 'editions' },
  },
  fields: {
    name: text(['医院名称', 'Hospital name'], { required: true, search: true }),
    businessName: text(['商业名称', 'Business name'], {
      search: true,
      help: ['商业版中显示此名称', 'The name shown in the business edition'],
    }),
    regionCode: region(['所在地区', 'Region'], { required: true, write: areaAdmins }),
    editions: choices(['所属版本', 'Editions'], editions, { required: true, write: areaAdmins }),
    grade: choice(['医院等级', 'Grade'], grades),
    institutionId: reference(['主管机构', 'Institution'], 'institution', {
      wide: true,
      edition: 'government',
    }),
    address,
    telephone,
    logo: image(['标志', 'Logo'], { public: true }),
    video: video(['宣传视频', 'Video'], { public: true }),
    licences: files(['执业资质', 'Licences'], {
      accept: ['pdf', 'jpeg', 'png'],
      maxBytes: 20 * MB,
    }),
    introduction: richText(['简介', 'Introduction'], { public: true }),
    // Switching it off shuts out all of the hospital's accounts.
    enabled: { ...enabled, write: areaAdmins },
  },
  businessTitle: 'businessName',
  unique: [['regionCode', 'name']],
  import: { maxRows: 300 },
  list: {
    columns: ['name', 'regionCode', 'grade', 'telephone', 'editions', 'enabled'],
    filters: ['regionCode', 'grade', 'enabled'],
  },
});

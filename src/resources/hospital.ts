import { editions } from '../config/enumerations';
import {
  address,
  anyAdmin,
  areaAdmins,
  choice,
  choices,
  count,
  defineResource,
  enabled,
  enumeration,
  everyone,
  files,
  flag,
  image,
  MB,
  reference,
  region,
  richText,
  telephone,
  text,
  video,
} from '../manifest';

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
    publicPage: flag(['开放诊所主页', 'Public page'], {
      edition: 'business',
      help: [
        '任何人都能看到医生和服务，并预约',
        'Anyone can see the doctors and services, and book',
      ],
    }),
    doctors: count(['在职医生数', 'Active doctors'], 'doctor', { where: { enabled: [true] } }),
    // Switching it off shuts out all of the hospital's accounts.
    enabled: { ...enabled, write: areaAdmins },
  },
  businessTitle: 'businessName',
  unique: [['regionCode', 'name']],
  import: { maxRows: 300 },
  sections: [
    {
      label: ['基本信息', 'Basics'],
      fields: ['name', 'businessName', 'regionCode', 'editions', 'grade', 'institutionId'],
    },
    { label: ['联系方式', 'Contact'], fields: ['address', 'telephone'] },
    {
      label: ['展示与资质', 'Profile and papers'],
      fields: ['logo', 'video', 'licences', 'introduction'],
    },
    { label: ['运行情况', 'Operation'], fields: ['doctors', 'publicPage', 'enabled'] },
  ],
  list: {
    columns: ['name', 'regionCode', 'grade', 'telephone', 'doctors', 'editions', 'enabled'],
    filters: ['regionCode', 'grade', 'enabled'],
  },
});

/** How another manifest says that its row belongs to one hospital. */
export const hospitalId = reference(['所属医院', 'Hospital'], 'hospital', {
  required: true,
  fixed: true,
});

/** For a reference to something of the row's own hospital. */
export const ofHospital = { hospitalId: 'hospitalId' };

/** A hospital's row, or else a whole area's, which then says where it counts. */
export const hospitalOrArea = {
  hospitalId: reference(['所属医院', 'Hospital'], 'hospital', {
    write: areaAdmins,
    help: ['不属于某家医院的，面向整个地区', 'Without one, it is for a whole area'],
  }),
  regionCode: region(['面向地区', 'Area'], {
    required: true,
    anyLevel: true,
    when: { hospitalId: 'empty' },
  }),
};

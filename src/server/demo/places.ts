// The districts are real. The hospitals and schools in them are invented.
import type { Edition } from '../../config/enumerations';

export interface DemoHospital {
  readonly name: string;
  readonly regionCode: string;
  readonly grade: number;
  readonly editions: readonly Edition[];
  readonly businessName?: string;
  /** The districts whose schools it looks after. */
  readonly serves: readonly string[];
  /** A second campus, by name and district. */
  readonly branch?: readonly [name: string, regionCode: string];
}

const government: readonly Edition[] = ['government'];

function publicHospital(
  name: string,
  grade: number,
  ...serves: [string, ...string[]]
): DemoHospital {
  return { name, grade, regionCode: serves[0], editions: government, serves };
}

export const hangzhou: DemoHospital = {
  ...publicHospital('杭州市晨曦口腔医院', 1, '330106', '330102', '330108'),
  branch: ['滨江院区', '330108'],
};

/** The supervisor works here, so as not to be checking colleagues. */
export const xiaoshan = publicHospital('杭州市萧山区青禾医院', 3, '330109');

export const ningbo = publicHospital('宁波市海韵口腔医院', 2, '330203', '330212');

export const clinic: DemoHospital = {
  name: '杭州贝芽口腔门诊部',
  businessName: '贝芽儿童齿科',
  regionCode: '330105',
  grade: 6,
  editions: ['business'],
  serves: ['330105'],
  branch: ['未来科技城店', '330110'],
};

export const demoHospitals: readonly DemoHospital[] = [
  hangzhou,
  xiaoshan,
  ningbo,
  clinic,
  {
    ...publicHospital('杭州市余杭区杏林妇儿医院', 3, '330110'),
    editions: ['government', 'business'],
    businessName: '杏林儿童口腔中心',
  },
  publicHospital('桐庐县春江社区卫生服务中心', 5, '330122'),
  publicHospital('慈溪市安澜医院', 4, '330282'),
  publicHospital('温州市瓯越口腔医院', 2, '330302', '330304'),
  publicHospital('海盐县澄明口腔医院', 4, '330424'),
  publicHospital('海口市椰风口腔医院', 2, '460106', '460108'),
  publicHospital('太原市汾畔口腔医院', 3, '140105'),
  publicHospital('南京市梧桐口腔医院', 1, '320106'),
  publicHospital('石家庄市槐荫口腔医院', 3, '130102'),
];

export const SKILLS = [
  '窝沟封闭',
  '局部涂氟',
  '儿童龋病治疗',
  '乳牙根管治疗',
  '早期矫治',
  '牙外伤处理',
  '儿童行为管理',
  '口腔健康宣教',
];

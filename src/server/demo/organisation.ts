// The districts are real. The hospitals and schools in them are invented.
import { regionPath, type Edition } from '@/config';
import { regionNames } from '@/config/regions';
import { create, createMany, type Context } from '@/engine/server/gateway';
import { campus } from '@/resources/campus';
import { department } from '@/resources/department';
import { hospital } from '@/resources/hospital';
import { institution } from '@/resources/institution';
import { school } from '@/resources/school';
import { demoPhone, person, schoolWord, streetAddress } from './people';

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

function publicHospital(
  name: string,
  grade: number,
  ...serves: [string, ...string[]]
): DemoHospital {
  return { name, grade, regionCode: serves[0], editions: ['government'], serves };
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

export type HospitalIds = ReadonlyMap<DemoHospital, number>;

const SCHOOL_KINDS = [
  [1, '幼儿园'],
  [2, '小学'],
  [2, '实验学校'],
] as const;

function shortName(regionCode: string): string {
  return regionNames(regionCode).at(-1) ?? '';
}

/** A programme office for each province and city that has a hospital. Gives their ids by region. */
async function fillInstitutions(context: Context): Promise<Map<string | undefined, number>> {
  const regions = new Set(
    demoHospitals.flatMap(({ regionCode }) => regionPath(regionCode).slice(0, 2)),
  );
  const ids = new Map<string | undefined, number>();
  for (const regionCode of regions) {
    const { id } = await create(context, institution, {
      name: `${shortName(regionCode)}儿童口腔项目办公室`,
      kind: 3,
      regionCode,
      parentId: ids.get(regionPath(regionCode).at(-2)),
      contact: person(100 + ids.size).name,
      phone: demoPhone(3000 + ids.size),
    });
    ids.set(regionCode, id);
  }
  await createMany(context, institution, [
    { name: '杭州市卫生健康委员会', kind: 1, regionCode: '330100', parentId: ids.get('330000') },
    { name: '西湖区疾病预防控制中心', kind: 2, regionCode: '330106', parentId: ids.get('330100') },
  ]);
  return ids;
}

async function fillBranch(context: Context, id: number, { branch }: DemoHospital): Promise<void> {
  if (branch) {
    const [name, regionCode] = branch;
    const values = {
      hospitalId: id,
      name,
      regionCode,
      address: streetAddress(id + 20),
      halfDayCapacity: 20,
    };
    const { id: campusId, defaultDepartmentId } = await create(context, campus, values);
    await createMany(context, department, [
      { campusId, name: '儿童口腔组', parentId: defaultDepartmentId, order: 1 },
      { campusId, name: '口腔预防科', order: 2 },
    ]);
  }
}

async function fillSchools(context: Context, hospitalIds: HospitalIds): Promise<void> {
  const places = [...hospitalIds].flatMap(([{ serves }, hospitalId]) =>
    serves.flatMap((regionCode) => SCHOOL_KINDS.map((kind) => ({ hospitalId, regionCode, kind }))),
  );
  const schools = places.map(({ kind: [type, suffix], ...place }, serial) => ({
    ...place,
    name: `${shortName(place.regionCode)}${schoolWord(serial)}${suffix}`,
    type,
    address: streetAddress(serial + 40),
    contact: person(200 + serial).name,
    phone: demoPhone(4000 + serial),
  }));
  await createMany(context, school, schools);
}

export async function fillOrganisation(context: Context): Promise<HospitalIds> {
  const institutionIds = await fillInstitutions(context);
  const hospitalIds = new Map<DemoHospital, number>();
  for (const [serial, each] of demoHospitals.entries()) {
    const { name, businessName, regionCode, grade, editions } = each;
    const row = await create(context, hospital, {
      name,
      businessName,
      publicPage: editions.includes('business'),
      regionCode,
      grade,
      editions,
      institutionId: editions.includes('government')
        ? institutionIds.get(regionPath(regionCode)[1])
        : null,
      address: streetAddress(serial),
      telephone: demoPhone(2000 + serial),
      introduction: `<p>为${each.serves.map(shortName).join('、')}的儿童提供口腔检查、窝沟封闭和局部涂氟。</p>`,
    });
    await fillBranch(context, row.id, each);
    hospitalIds.set(each, row.id);
  }
  await fillSchools(context, hospitalIds);
  return hospitalIds;
}

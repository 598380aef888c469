import { regionPath } from '../../config/regionCode';
import { regionNames } from '../../config/regions';
import type { RowOf } from '../../engine/core/resource';
import { create, createMany, type Context } from '../../engine/server/gateway';
import { campus } from '../../resources/campus';
import { department } from '../../resources/department';
import { hospital } from '../../resources/hospital';
import { institution } from '../../resources/institution';
import { school } from '../../resources/school';
import { demoPhone } from './logins';
import { person, schoolWord, streetAddress } from './names';
import { demoHospitals, type DemoHospital } from './places';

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

async function fillBranch(
  context: Context,
  { id }: RowOf<typeof hospital>,
  { branch }: DemoHospital,
): Promise<void> {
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
    await fillBranch(context, row, each);
    hospitalIds.set(each, row.id);
  }
  await fillSchools(context, hospitalIds);
  return hospitalIds;
}

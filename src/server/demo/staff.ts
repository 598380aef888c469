import { Role } from '@/config';
import type { Values } from '@/engine/core/resource';
import { createMany, readAll, type Context } from '@/engine/server/gateway';
import { admin } from '@/resources/admin';
import { campus } from '@/resources/campus';
import { doctor } from '@/resources/doctor';
import { skills } from '@/resources/skills';
import {
  clinic,
  hangzhou,
  ningbo,
  xiaoshan,
  type DemoHospital,
  type HospitalIds,
} from './organisation';
import { demoPhone, giveDemoPassword, person } from './people';

/** The serial number is the end of the phone number, so 1 to 7 are the demo's logins. */
function account(serial: number): Values {
  return { ...person(serial), phone: demoPhone(serial) };
}

function admins(hospitalIds: HospitalIds): Values[] {
  const ofArea = (serial: number, regionCode: string): Values => ({
    ...account(serial),
    role: Role.areaAdmin,
    regionCode,
    editions: ['government'],
  });
  const logins = new Map([
    [hangzhou, 3],
    [ningbo, 6],
    [clinic, 7],
  ]);
  return [
    { ...account(1), role: Role.superAdmin },
    ofArea(2, '330100'),
    ofArea(11, '330000'),
    ofArea(12, '330200'),
    ofArea(13, '330106'),
    ofArea(14, '460000'),
    ...[...hospitalIds].map(([each, hospitalId]) => ({
      ...account(logins.get(each) ?? 20 + hospitalId),
      role: Role.hospitalAdmin,
      hospitalId,
    })),
  ];
}

async function doctors(context: Context, hospitalIds: HospitalIds): Promise<Values[]> {
  const skillRows = await readAll(context, skills);
  const campuses = (await readAll(context, campus)).reverse();
  const inDepartment = (serial: number, departmentId: unknown): Values => ({
    ...account(serial),
    departmentId,
    level: serial % 5,
    skillIds: skillRows.filter((_, index) => (index + serial) % 3 === 0).map(({ id }) => id),
    introduction: `从事儿童口腔诊疗${3 + (serial % 5) * 4}年。`,
  });
  const mainDepartmentOf = (each: DemoHospital): unknown =>
    campuses.find(({ hospitalId }) => hospitalId === hospitalIds.get(each))?.defaultDepartmentId;
  return [
    { ...inDepartment(4, mainDepartmentOf(hangzhou)), level: 2 },
    { ...inDepartment(5, mainDepartmentOf(xiaoshan)), level: 4, supervise: true },
    ...campuses.flatMap(({ defaultDepartmentId }, index) =>
      [0, 1, 2].map((place) => inDepartment(101 + index * 3 + place, defaultDepartmentId)),
    ),
  ];
}

export async function fillStaff(context: Context, hospitalIds: HospitalIds): Promise<void> {
  const accounts = [
    ...(await createMany(context, admin, admins(hospitalIds))),
    ...(await createMany(context, doctor, await doctors(context, hospitalIds))),
  ];
  const ids = accounts.map(({ id }) => id);
  await giveDemoPassword(context, ids);
}

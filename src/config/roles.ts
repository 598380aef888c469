import { enumeration } from './enumerations';
import type { Label } from './label';

export const Role = { superAdmin: 1, areaAdmin: 2, hospitalAdmin: 3, doctor: 4 } as const;
export type Role = (typeof Role)[keyof typeof Role];

export const roles = enumeration<Role>(
  [Role.superAdmin, '超级管理员', 'Super admin', 'error'],
  [Role.areaAdmin, '区域管理员', 'Area admin', 'warning'],
  [Role.hospitalAdmin, '医院管理员', 'Hospital admin', 'info'],
  [Role.doctor, '医生', 'Doctor', 'success'],
);

/** Any number that is not an admin's is a doctor's. */
export function roleFromNumber(number: number): Role {
  return number === 1 || number === 2 || number === 3 ? number : Role.doctor;
}

export const superAdmins: readonly Role[] = [Role.superAdmin];
export const areaAdmins: readonly Role[] = [Role.superAdmin, Role.areaAdmin];
export const anyAdmin: readonly Role[] = [...areaAdmins, Role.hospitalAdmin];
export const everyone: readonly Role[] = [...anyAdmin, Role.doctor];

export interface RoleGroups {
  readonly superAdmin: boolean;
  readonly areaAdmin: boolean;
  /** Roles 1 and 3. The `admin` tag is wider: area admins hold it too. */
  readonly admin: boolean;
  readonly anyAdmin: boolean;
  readonly hospitalAdmin: boolean;
}

export function roleGroups(role: Role): RoleGroups {
  return {
    superAdmin: role === Role.superAdmin,
    areaAdmin: areaAdmins.includes(role),
    admin: role === Role.superAdmin || role === Role.hospitalAdmin,
    anyAdmin: anyAdmin.includes(role),
    hospitalAdmin: role === Role.hospitalAdmin,
  };
}

/** The author of the rows that set-up makes. Its Chinese name is what they store. */
export const SYSTEM: Label = ['系统', 'System'];

/** A row's `createdBy` or `updatedBy`, for showing. */
export function authorLabel(name: string): Label {
  return name === SYSTEM[0] ? SYSTEM : [name, name];
}

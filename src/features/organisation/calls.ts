// The trees and options that the selectors of hospitals, campuses and departments read.
import type { Label } from '@/config';
import type { Option } from '@/engine/core/wire';

export const ORGANISATION_CALLS = {
  departmentTree: '/api/sys/hospital/campus/department/tree',
  hospitalTree: '/api/sys/hospital/campus/department/tree/all',
  departmentOptions: '/api/sys/hospital/campus/department/options',
} as const;

export interface DepartmentNode extends Option {
  readonly children: DepartmentNode[];
}

export interface CampusNode extends Option {
  readonly defaultDepartmentId: number | null;
  readonly departmentList: Option[];
}

export interface HospitalNode extends Option {
  readonly campusList: CampusNode[];
}

/** A merge of regions is first refused with what it would do. Sent again with `agreed`, it is done. */
export interface MergeQuestion {
  readonly effects: Label;
  readonly agreed: string;
}

import type { ComponentType } from 'react';
import { DepartmentSelect } from '../widgets/organisation/DepartmentSelect';
import { CampusSelect, HospitalSelect } from '../widgets/organisation/selectors';
import { ModelTypeSelect } from '../widgets/ModelTypeSelect';
import type { SelectorProps } from '../widgets/selector';

/** By resource name: picks a row wherever one is referred to, in place of searching the server. */
export const selectors: Readonly<Record<string, ComponentType<SelectorProps>>> = {
  hospital: HospitalSelect,
  campus: CampusSelect,
  department: DepartmentSelect,
  modelType: ModelTypeSelect,
};

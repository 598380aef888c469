import type { ComponentType } from 'react';
import type { SelectorProps } from '../engine/web/widgets/selector';
import { DepartmentSelect } from '../features/organisation/web/DepartmentSelect';
import { CampusSelect, HospitalSelect } from '../features/organisation/web/selectors';
import { ModelTypeSelect } from '../features/visits/web/types/ModelTypeSelect';

/** By resource name: picks a row wherever one is referred to, in place of searching the server. */
export const selectors: Readonly<Record<string, ComponentType<SelectorProps>>> = {
  hospital: HospitalSelect,
  campus: CampusSelect,
  department: DepartmentSelect,
  modelType: ModelTypeSelect,
};

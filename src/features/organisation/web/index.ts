import type { WebFeature } from '../../../engine/web/feature';
import { DepartmentSelect } from './DepartmentSelect';
import { CampusSelect, HospitalSelect } from './selectors';

export const organisationWeb: WebFeature = {
  selectors: { hospital: HospitalSelect, campus: CampusSelect, department: DepartmentSelect },
};

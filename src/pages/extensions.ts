import type { Extension } from '../views/extension';
import { CampusSelect, DepartmentSelect, HospitalSelect } from '../widgets/organisation/selectors';
import { accountExtension } from './accounts/extension';

/** The browser behaviour that resources add to their generated screens, by resource name. */
export const extensions: Readonly<Record<string, Extension>> = {
  hospital: { Selector: HospitalSelect },
  campus: { Selector: CampusSelect },
  department: { Selector: DepartmentSelect },
  doctor: accountExtension,
  admin: accountExtension,
};

import type { WebFeature } from '@/engine/web/feature';
import { CampusSelect, DepartmentSelect, HospitalSelect } from './selectors';

export const organisationWeb: WebFeature = {
  extensions: { region: async () => (await import('./regionExtension')).regionExtension },
  selectors: { hospital: HospitalSelect, campus: CampusSelect, department: DepartmentSelect },
};

// Everything a manifest needs, in one import.
export { anyAdmin, areaAdmins, everyone, Role, superAdmins } from '../access/roles';
export { enumeration } from '../config/enumerations';
export {
  choice,
  choices,
  date,
  flag,
  longText,
  money,
  number,
  reference,
  references,
  region,
  text,
} from './fields';
export { defineResource, type Action, type RowOf } from './resource';

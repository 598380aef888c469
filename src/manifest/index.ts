// Everything a manifest needs, in one import.
export { anyAdmin, areaAdmins, everyone, Role, superAdmins } from '../access/roles';
export { enumeration } from '../config/enumerations';
export { MB } from '../config/files';
export type { Action } from './actions';
export {
  choice,
  choices,
  data,
  date,
  flag,
  longText,
  moment,
  money,
  number,
  reference,
  references,
  region,
  text,
} from './fields';
export { audio, files, image, richText, video } from './fileFields';
export { secret } from './secret';
export { defineResource, type RowOf } from './resource';

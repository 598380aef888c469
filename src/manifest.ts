// Everything a manifest needs, in one import.
export { anyAdmin, areaAdmins, everyone, Role, superAdmins } from './config/roles';
export { enumeration } from './config/enumerations';
export { MB } from './config/files';
export type { Action } from './engine/core/actions';
export { table } from './engine/core/childTable';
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
} from './engine/core/fields';
export { count, formula, state, sum } from './engine/core/derived';
export { audio, files, image, richText, video } from './engine/core/fileFields';
export { secret } from './engine/core/sensitive';
export { defineResource, type RowOf } from './engine/core/resource';
export {
  address,
  contact,
  cover,
  edition,
  enabled,
  introduction,
  order,
  period,
  telephone,
} from './engine/core/commonFields';

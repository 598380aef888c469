import { catalogueOf } from '../manifest/catalogue';
import { admin } from './admin';
import { campus } from './campus';
import { category } from './category';
import { delivery } from './delivery';
import { department } from './department';
import { diagnose } from './diagnose';
import { doctor } from './doctor';
import { hospital } from './hospital';
import { institution } from './institution';
import { loginLog } from './loginLog';
import { message } from './message';
import { model } from './model';
import { modelType } from './modelType';
import { notice } from './notice';
import { operationLogOf } from './operationLog';
import { pathogen } from './pathogen';
import { pushTemplate } from './pushTemplate';
import { question } from './question';
import { quota } from './quota';
import { school } from './school';
import { skills } from './skills';
import { supervision } from './supervision';
import { warning } from './warning';
import { warningRule } from './warningRule';

const records = [
  model,
  diagnose,
  supervision,
  quota,
  hospital,
  campus,
  department,
  doctor,
  school,
  institution,
  admin,
  skills,
  pathogen,
  category,
  question,
  modelType,
  message,
  delivery,
  pushTemplate,
  warningRule,
  warning,
  notice,
];

/** Every resource, in menu order. */
export const resources = catalogueOf([
  ...records,
  operationLogOf([...records, loginLog]),
  loginLog,
]);

import { defineCatalogue } from '../engine/core/resource';
import { activity } from './activity';
import { admin } from './admin';
import { appoint } from './appoint';
import { banner } from './banner';
import { campus } from './campus';
import { caseResource } from './case';
import { category } from './category';
import { child } from './child';
import { consentResponse } from './consentResponse';
import { coupon } from './coupon';
import { delivery } from './delivery';
import { department } from './department';
import { doctor } from './doctor';
import { hospital } from './hospital';
import { institution } from './institution';
import { issuedCoupon } from './issuedCoupon';
import { loginLog } from './loginLog';
import { merge } from './merge';
import { message } from './message';
import { miniProgram } from './miniProgram';
import { model } from './model';
import { modelType } from './modelType';
import { notice } from './notice';
import { defineOperationLog } from './operationLog';
import { pathogen } from './pathogen';
import { pushTemplate } from './pushTemplate';
import { question } from './question';
import { quota } from './quota';
import { referral } from './referral';
import { regionResource } from './region';
import { school } from './school';
import { service } from './service';
import { signUp } from './signUp';
import { skills } from './skills';
import { supervision } from './supervision';
import { training } from './training';
import { transfer } from './transfer';
import { wallLink } from './wallLink';
import { warning } from './warning';
import { warningRule } from './warningRule';

const records = [
  model,
  caseResource,
  consentResponse,
  transfer,
  referral,
  supervision,
  quota,
  child,
  merge,
  hospital,
  campus,
  department,
  doctor,
  school,
  training,
  appoint,
  banner,
  institution,
  admin,
  skills,
  pathogen,
  category,
  question,
  modelType,
  regionResource,
  message,
  delivery,
  pushTemplate,
  warningRule,
  warning,
  activity,
  signUp,
  coupon,
  issuedCoupon,
  service,
  miniProgram,
  wallLink,
  notice,
];

/** Every resource, in menu order. */
export const resources = defineCatalogue([
  ...records,
  defineOperationLog([...records, loginLog]),
  loginLog,
]);

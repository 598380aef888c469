import { catalogueOf } from '../manifest/catalogue';
import { admin } from './admin';
import { campus } from './campus';
import { department } from './department';
import { doctor } from './doctor';
import { hospital } from './hospital';
import { institution } from './institution';
import { school } from './school';
import { skills } from './skills';

/** Every resource, in menu order. */
export const resources = catalogueOf([
  hospital,
  campus,
  department,
  doctor,
  school,
  institution,
  admin,
  skills,
]);

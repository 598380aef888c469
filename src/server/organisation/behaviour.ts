// A doctor needs a campus and a department, so every hospital starts with one of each.
import { campus } from '../../resources/campus';
import { department } from '../../resources/department';
import { create, unrestricted, update, type Behaviour } from '../gateway';

export const hospitalBehaviour: Behaviour = {
  async afterCreate(context, { id, regionCode, address, telephone }) {
    const main = { hospitalId: id, name: '主院区', regionCode, address, telephone };
    await create(unrestricted(context), campus, main);
    return undefined;
  },
};

export const campusBehaviour: Behaviour = {
  // The government edition has no department screen.
  async afterCreate(context, { id, version }) {
    const first = await create(unrestricted(context), department, { campusId: id, name: '口腔科' });
    await update(unrestricted(context), campus, id, { version, defaultDepartmentId: first.id });
    return undefined;
  },
};

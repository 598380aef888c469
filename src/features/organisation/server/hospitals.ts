// A doctor needs a campus and a department, so every hospital starts with one of each and keeps it.
import { eq } from 'drizzle-orm';
import { editions, type Label } from '@/config';
import { REQUIRED } from '@/engine/core/problems';
import { columnOf, tableOf, takeTurn } from '@/engine/server/database';
import {
  addMany,
  eachChange,
  unrestricted,
  updateMany,
  type Behaviour,
} from '@/engine/server/gateway';
import { Code, Refusal, refuseField, refuseProblems } from '@/engine/server/refusal';
import { campus } from '@/resources/campus';
import { department } from '@/resources/department';
import { hospital } from '@/resources/hospital';

const LACKED_EDITION: Label = [
  '不能增减您无权使用的版本',
  'You may not add or remove an edition that you lack',
];

export const hospitalBehaviour: Behaviour<typeof hospital> = {
  // Adding an edition lets the hospital's accounts sign in to it, so only a user who has that
  // edition may add or remove it.
  complete: eachChange(({ principal: { viewer } }, { values, before }) => {
    const changed = editions.filter(
      ({ value }) =>
        values.editions.includes(value) !== (before?.editions.includes(value) ?? false),
    );
    if (viewer && changed.some(({ value }) => !viewer.editions.includes(value))) {
      refuseField(hospital.fields, 'editions', LACKED_EDITION, Code.forbidden);
    }
    return values;
  }),

  async afterCreations(context, rows) {
    const mains = rows.map(({ id, regionCode, address, telephone }) => ({
      hospitalId: id,
      name: '主院区',
      regionCode,
      address,
      telephone,
    }));
    await addMany(unrestricted(context), campus, mains);
  },
};

export const campusBehaviour: Behaviour<typeof campus> = {
  // The government edition has no department screen, so a campus must come with a department.
  async afterCreations(context, rows) {
    const system = unrestricted(context);
    const firsts = rows.map(({ id }) => ({ campusId: id, name: '口腔科' }));
    const ids = await addMany(system, department, firsts);
    const edits = rows.map((before, at) => ({ before, given: { defaultDepartmentId: ids[at] } }));
    await updateMany(system, campus, edits);
  },

  async afterUpdate(_context, { defaultDepartmentId }) {
    refuseProblems(defaultDepartmentId ? {} : { defaultDepartmentId: REQUIRED }, campus.fields);
  },

  async beforeDelete({ db }, { hospitalId }, owner) {
    if (owner) {
      return;
    }
    await takeTurn(db, `campuses of ${hospitalId}`);
    if ((await db.$count(tableOf(campus), eq(columnOf(campus, 'hospitalId'), hospitalId))) < 2) {
      throw new Refusal(Code.conflict, [
        '医院至少要保留一个院区',
        'A hospital must keep at least one campus',
      ]);
    }
  },
};

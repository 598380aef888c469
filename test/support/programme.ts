// The demo with its usual people signed in, and short ways to set programme work up.
import { childNumbered } from './children';
import { PHONES } from './client';
import { startSite } from './site';

export const MODELS = '/api/fad/model';
export const CASES = '/api/fad/diagnose';
export const [SEALANT, FLUORIDE] = [1, 2];
export const REVISIT = { startDate: '2021-04-01', endDate: '2021-04-09' };

export const SEALED = { code: '0', indicated: true, sealed: true };
export const molars = (tooth, others = {}) => ({
  16: tooth,
  26: tooth,
  36: tooth,
  46: tooth,
  ...others,
});

export async function startProgramme(options = {}) {
  const site = await startSite(options);
  const [root, area, admin, doctor, ningbo] = await Promise.all(
    ['superAdmin', 'areaAdmin', 'hospitalAdmin', 'doctor', 'ningboAdmin'].map((who) =>
      site.signIn(PHONES[who]),
    ),
  );
  const doctorId = (await doctor.get('/user')).id;
  let serial = 0;
  const newChild = (values) => childNumbered(++serial, values);
  return {
    site,
    root,
    area,
    admin,
    doctor,
    ningbo,
    doctorId,
    newChild,
    /** A first visit of the client's hospital, at one of its primary schools. */
    newModel: async (values = {}, client = admin) => {
      const [school] = await client.rows('/api/sys/school', { type: 2, order: '+id' });
      const dates = { year: 2020, startDate: '2020-10-01', endDate: '2020-10-09' };
      const doctorIds = client === admin ? [doctorId] : [];
      return client.post(MODELS, {
        modelTypeId: SEALANT,
        schoolId: school.id,
        doctorIds,
        ...dates,
        ...values,
      });
    },
    newCase: (model, values = {}, client = doctor) =>
      client.post(CASES, { modelId: model.id, ...newChild(), ...values }),
    /** An exam with consent, done and treated by the demo's doctor on one day. */
    exam: (values, day = '2020-10-02') => ({
      consent: 'given',
      consentDate: '2020-09-20',
      examinerId: doctorId,
      operatorId: doctorId,
      examDate: day,
      treatmentDate: day,
      ...values,
    }),
  };
}

/** The code and the errors of an edit that should be refused. */
export async function refusedEdit(client, row, values) {
  const { version } = await client.get(`${CASES}/${row.id}`);
  const { code, data } = await client.call('PUT', `${CASES}/${row.id}`, {
    body: { version, ...values },
  });
  return [code, data?.errors];
}

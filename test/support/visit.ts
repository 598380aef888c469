import { Client, PHONES } from './client';

const SEALED = { code: '0', indicated: true, sealed: true };

/** Plans a sealant visit at a running demo. Gives its doctor, and an exam that they could save. */
export async function planVisit(url) {
  const admin = await Client.signIn(url, PHONES.hospitalAdmin);
  const doctor = await Client.signIn(url, PHONES.doctor);
  const { id } = await doctor.get('/user');
  const [school] = await admin.rows('/api/sys/school', { type: 2, order: '+id' });
  const model = await admin.post('/api/fad/model', {
    modelTypeId: 1,
    schoolId: school.id,
    doctorIds: [id],
    year: 2020,
    startDate: '2020-10-01',
    endDate: '2020-10-09',
  });
  const exam = {
    consent: 'given',
    consentDate: '2020-09-20',
    examinerId: id,
    operatorId: id,
    examDate: '2020-10-02',
    treatmentDate: '2020-10-02',
    teeth: { 16: SEALED, 26: SEALED, 36: SEALED, 46: { code: '1' } },
  };
  return { doctor, model, exam };
}

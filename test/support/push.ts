export const MESSAGES = '/api/msg/message';
export const TEMPLATES = '/api/msg/template';
export const DELIVERIES = '/api/msg/delivery';

let serial = 0;
const known = [];

/** Each child has a day of their own, or classmates with no phone would be taken for one child. */
function birthDateOf(child) {
  const day = known.includes(child) ? known.indexOf(child) + 1 : known.push(child);
  return new Date(Date.UTC(2018, 0, day)).toISOString().slice(0, 10);
}

/** A new school with one model. Each child is `[name, phone, further values]`. No two schools share one. */
export async function schoolOf(api, children) {
  const [{ id: hospitalId, regionCode }] = await api.rows('/api/sys/hospital', { order: '+id' });
  const name = `推送${++serial}小学`;
  const school = await api.post('/api/sys/school', { name, type: 2, regionCode, hospitalId });
  const round = {
    modelTypeId: 1,
    year: 2025,
    schoolId: school.id,
    hospitalId,
    startDate: '2025-10-01',
    endDate: '2025-12-01',
  };
  const addModel = async (roster, changes = {}) => {
    const model = await api.post('/api/fad/model', { ...round, ...changes });
    for (const [child, guardianPhone, values] of roster) {
      await api.post('/api/fad/diagnose', {
        modelId: model.id,
        name: child,
        guardianPhone,
        gender: 0,
        birthDate: birthDateOf(`${name} ${child}`),
        grade: 2,
        className: '1',
        ...values,
      });
    }
    return model;
  };
  return { school, model: await addModel(children), addModel };
}

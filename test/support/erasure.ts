import { CASES } from './programme';

export const path = ({ id }) => `${CASES}/${id}/erasure`;
export const idsOf = (rows) => rows.map(({ id }) => id).sort((a, b) => a - b);

/** Erases every case that the plan lists. */
export async function erase(client, row, query = {}) {
  const { cases } = await client.get(path(row), query);
  return client.post(path(row), { caseIds: idsOf(cases), request: '申请-1' });
}

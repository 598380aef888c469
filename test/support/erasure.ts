import { CASES } from './programme';

export const CHILDREN = '/api/fad/child';

/** By a case, or with `{ child: id }` by the child. */
export const path = ({ id, child }) =>
  `${child ? `${CHILDREN}/${child}` : `${CASES}/${id}`}/erasure`;
export const idsOf = (rows) => rows.map(({ id }) => id).sort((a, b) => a - b);

export const search = (client, details) => client.post('/api/fad/erasure/search', details);

/** Erases all that the plan lists. */
export async function erase(client, row, query = {}) {
  const { cases } = await client.get(path(row), query);
  const ticked = query.alsoChildren && { alsoChildren: [query.alsoChildren].flat() };
  return client.post(path(row), { caseIds: idsOf(cases), request: '申请-1', ...ticked });
}

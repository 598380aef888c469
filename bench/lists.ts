// The first page of every sort and filter that the list of cases offers, and an export's last page.
import assert from 'node:assert/strict';
import { sortsQuickly } from '../src/engine/core/large';
import { caseResource } from '../src/resources/case';
import { percentile, report, timesOf } from './measure';
import { hospitalAdmin, provinceAdmin } from './province';

export const LIST = `${caseResource.api}/list`;
const AIM_MS = 150;
const TURNS = 20;

/** By what each tries: the queries, for a user who can see at least the case that they match. */
export async function offeredQueries(client) {
  // The oldest case lies furthest from the top of the list.
  const [{ id }] = await client.rows(caseResource.api, { order: '+id', perPage: 1 });
  const oldest = await client.get(`${caseResource.api}/${id}`);
  const sorts = Object.keys(caseResource.fields).filter((name) =>
    sortsQuickly(caseResource, name, Infinity),
  );
  return {
    'no filter': [{}],
    sorts: sorts.flatMap((name) => [{ order: `+${name}` }, { order: `-${name}` }]),
    filters: [
      ...caseResource.list.filters.map((name) => ({ [name]: oldest[name] })),
      // No seeded case is rejected, so nothing ends this search early.
      { verify: 2 },
    ],
    'name searches': ['子轩', '陈欣', '欧阳'].map((keyword) => ({ keyword })),
  };
}

/** Walks to an export's last full page from the other end, since a cursor is only a place. */
async function lastExportPage(client, name) {
  const tail = await client.get(LIST, { order: `+${name}`, perPage: 500, cursor: 'start' });
  const [, , key, id] = JSON.parse(Buffer.from(tail.next, 'base64url').toString());
  const cursor = Buffer.from(JSON.stringify([name, true, key, id])).toString('base64url');
  const query = { order: `-${name}`, perPage: 500, reveal: 'export', cursor };
  const { list, next } = await client.get(LIST, query);
  assert.deepEqual([list.length, next], [499, null]);
  return query;
}

export async function benchLists(site) {
  const users = { province: await provinceAdmin(site.url), hospital: await hospitalAdmin(site) };
  for (const [who, client] of Object.entries(users)) {
    const kinds = {
      ...(await offeredQueries(client)),
      'last export pages': [
        await lastExportPage(client, 'id'),
        await lastExportPage(client, 'name'),
      ],
    };
    for (const [kind, queries] of Object.entries(kinds)) {
      const measured = [];
      for (const query of queries) {
        await client.get(LIST, query);
        const time = percentile(await timesOf(TURNS, () => client.get(LIST, query)), 0.95);
        measured.push({ time, what: query.order ?? Object.keys(query).join() });
      }
      const slowest = measured.reduce((worst, one) => (one.time > worst.time ? one : worst));
      const which = queries.length > 1 ? `, slowest of ${queries.length} (${slowest.what})` : '';
      report(`Cases of a ${who}, p95: ${kind}${which}`, slowest.time, { aim: AIM_MS });
    }
  }
}

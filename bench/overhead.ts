// What sessions, scopes and manifests cost: the list of cases against a bare handler of its query.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent } from 'node:http';
import { drizzle } from 'drizzle-orm/node-postgres';
import { shippedDeployments } from '../src/config/deployments';
import { loadCatalogue } from '../src/engine/server/database/tables';
import { list } from '../src/engine/server/gateway';
import { findSession } from '../src/features/accounts/server/sessions';
import { resources } from '../src/resources';
import { caseResource } from '../src/resources/case';
import { LIST } from './lists';
import { percentile, report, reportRatio } from './measure';
import { hospitalAdmin } from './province';
import { send } from './send';

const QUERY = { modelTypeId: '1', yearType: '1', status: '3', page: '1', perPage: '10' };
const CONNECTIONS = 10;
/** Node compiles hot code only after some thousands of calls, so the first rounds do not count. */
const [WARMING, ROUNDS] = [5, 5];
const ROUND_MS = 3000;
const LEAST = 0.7;

/** The very statement that the gateway sends for this user. */
async function statementOf(database, token) {
  loadCatalogue(resources);
  const { principal } = await findSession(drizzle(database), token, shippedDeployments);
  const sent = [];
  const db = drizzle(database, {
    logger: { logQuery: (text, values) => sent.push({ text, values }) },
  });
  await list({ db, principal, behaviours: {} }, caseResource, QUERY);
  assert.equal(sent.length, 1);
  return sent[0];
}

async function callsPerSecond(url, sealed) {
  const agent = new Agent({ keepAlive: true });
  const address = `${url}${LIST}?${new URLSearchParams(QUERY)}`;
  const start = performance.now();
  let sent = 0;
  const connection = async () => {
    while (performance.now() - start < ROUND_MS) {
      const answer = await send(address, sealed[sent++ % sealed.length], agent);
      assert.match(answer, /^{"code":200,"message":"","data":{"list":\[{/);
    }
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  agent.destroy();
  return (sent / (performance.now() - start)) * 1000;
}

export async function benchOverhead(site) {
  const { url, database, databaseUrl } = site;
  const client = await hospitalAdmin(site);
  const sealed = Array.from({ length: 2000 }, () => client.seal('GET', { query: QUERY }));
  const { rows } = await database.query(`select value from setting where name = 'envelopeKey'`);
  const bare = fork(new URL('bareServer.ts', import.meta.url));
  try {
    bare.send({ databaseUrl, pem: rows[0].value, ...(await statementOf(database, client.token)) });
    const [bareUrl] = await once(bare, 'message', { signal: AbortSignal.timeout(60_000) });
    const rounds = [];
    for (let round = 0; round < WARMING + ROUNDS; round++) {
      rounds.push([await callsPerSecond(url, sealed), await callsPerSecond(bareUrl, sealed)]);
    }
    const median = (of) => percentile(rounds.slice(WARMING).map(of), 0.5);
    report(
      "A hospital's filtered cases, 10 connections",
      median(([ours]) => ours),
      { unit: '/s' },
    );
    report(
      '  a bare handler',
      median(([, theirs]) => theirs),
      { unit: '/s' },
    );
    reportRatio(
      '  against the bare handler',
      median(([ours, theirs]) => ours / theirs),
      { least: LEAST },
    );
  } finally {
    bare.kill();
  }
}

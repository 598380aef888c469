// 2,000 guardians of one school, behind one address, each reading the letter, signing and opening their
// slip. Ten minutes' worth arrive in five, on the embedded database, and every fourth class answers
// within five seconds, as at a parents' meeting.
import assert from 'node:assert/strict';
import { Agent } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { childNumbered, rosterCsv, uploadRoster } from '../test/support/children';
import { Client, PHONES } from '../test/support/client';
import { serve } from '../test/support/command';
import { agreement, claimOf, running } from '../test/support/consent';
import { copyOfDemo, prepareDemoFolder, removeFolder } from '../test/support/demoFolder';
import { percentile, report } from './measure';
import { send } from './send';

const MODELS = '/api/fad/model';
const [A_CLASS, EVERY_MS, BURST_MS, TARGET_MS] = [50, 150, 5000, 300];

/** As long as a real one: 20 strokes of 25 points. */
const signatureOf = (serial) =>
  Array.from({ length: 20 }, (_stroke, stroke) =>
    Array.from({ length: 50 }, (_, at) => (serial + stroke * 31 + at * 7) % 300),
  );

async function prepareSchool(admin, count) {
  const [school] = await admin.rows('/api/sys/school', { type: 2 });
  const model = await admin.post(MODELS, { modelTypeId: 1, schoolId: school.id, ...running() });
  const children = Array.from({ length: count }, (_, serial) =>
    childNumbered(serial, { className: String(1 + Math.floor(serial / A_CLASS)) }),
  );
  await uploadRoster(admin, rosterCsv(children), { modelId: model.id });
  return { path: `${MODELS}/${model.id}`, children };
}

async function measure(url, count) {
  const [admin, phone] = [await Client.signIn(url, PHONES.hospitalAdmin), await Client.at(url)];
  const { path, children } = await prepareSchool(admin, count);
  const classes = await admin.post(`${path}/classes`);
  const pageOf = ({ className }) =>
    `/api/parent/class/${classes.find((one) => one.className === className).parentToken}`;
  const { letter } = await phone.get(pageOf(children[0]));
  const reading = phone.seal('GET');
  const answers = children.map((child, serial) =>
    phone.seal('POST', {
      body: agreement(letter, { ...claimOf(child), signature: signatureOf(serial) }),
    }),
  );
  const times = { letter: [], answer: [], burst: [], slip: [] };
  const agent = new Agent({ keepAlive: true });
  const timed = async (step, address, request) => {
    const start = performance.now();
    const { code, message, data } = JSON.parse(await send(url + address, request, agent));
    times[step].push(performance.now() - start);
    assert.equal(code, 200, message);
    return data;
  };
  // They come at random and keep to the clock, so a slow answer does not lighten the load.
  await Promise.all(
    children.map(async (child, serial) => {
      const place = Math.floor(serial / A_CLASS);
      const meets = place % 4 === 3;
      const meeting = (place - 1) * A_CLASS * EVERY_MS;
      await sleep(meets ? meeting + Math.random() * BURST_MS : Math.random() * count * EVERY_MS);
      await timed('letter', pageOf(child), reading);
      const { token } = await timed(meets ? 'burst' : 'answer', pageOf(child), answers[serial]);
      await timed('slip', `/api/parent/consent/${token}`, reading);
    }),
  );
  agent.destroy();

  const given = (await admin.get(`${path}/classes`)).reduce((sum, one) => sum + one.given, 0);
  const slips = await admin.get(`${path}/slips`);
  assert.equal(given, count);
  assert.deepEqual(
    new Map(slips.map(({ childName, signature }) => [childName, signature])),
    new Map(children.map(({ name }, serial) => [name, signatureOf(serial)])),
  );
  const seconds = (count * EVERY_MS) / 1000;
  const all = [...times.answer, ...times.burst];
  report(`${count} consents in ${seconds} s, none lost: median`, percentile(all, 0.5));
  report('  95th percentile', percentile(all, 0.95), { target: TARGET_MS });
  report('  of the classes that answer together', percentile(times.burst, 0.95), {
    aim: TARGET_MS,
  });
  for (const step of ['letter', 'slip']) {
    report(`  opening the ${step}: 95th percentile`, percentile(times[step], 0.95), {
      target: TARGET_MS,
    });
  }
}

export async function benchConsent(count = 2000) {
  await prepareDemoFolder();
  const data = copyOfDemo();
  const server = await serve(['--demo', '--data', data, '--no-jobs']);
  try {
    await measure(server.url, count);
  } finally {
    await server.stop();
    removeFolder(data);
  }
}

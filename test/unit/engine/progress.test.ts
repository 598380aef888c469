import Fastify from 'fastify';
import { afterAll, expect, test } from 'vitest';
import { latestProgress, WITH_PROGRESS } from '../../../src/engine/core/wire';
import { answering } from '../../../src/engine/server/http/progress';
import { Code, Refusal } from '../../../src/engine/server/refusal';

const DONE = { code: 200, message: '', data: ['一\n二'] };
const step = (done) => ({ stage: ['正在保存', 'Saving'], done, total: 2 });

let work;
const app = Fastify({ forceCloseConnections: true });
app.get('/', (_request, reply) => answering(reply, (report) => work(report)));
const url = await app.listen({ host: '127.0.0.1', port: 0 });
afterAll(() => app.close());

/** Each report must arrive before the work makes the next, or ends. */
async function follow(ending, headers = {}) {
  let [report, end] = [undefined, undefined];
  work = (given) => {
    (report = given)(step(0));
    return new Promise((resolve) => (end = resolve)).then(ending);
  };
  const response = await fetch(url, { headers: { Accept: WITH_PROGRESS, ...headers } });
  let text = '';
  for await (const part of response.body.pipeThrough(new TextDecoderStream())) {
    text += part;
    const { done } = latestProgress(text) ?? {};
    if (done === 0) {
      report(step(1));
    } else if (done === 1) {
      end();
    }
  }
  return JSON.parse(text);
}

test.each(['gzip', 'identity'])('reports arrive during the work, in %s', async (encoding) => {
  const answer = await follow(() => DONE, { 'Accept-Encoding': encoding });
  expect(answer).toEqual({ progress: [step(0), step(1)], ...DONE });
});

test('a refusal after some reports is answered as any other', async () => {
  const answer = await follow(() => Promise.reject(new Refusal(Code.conflict, ['不行', 'No'])));
  expect(answer).toMatchObject({ code: 409, message: '不行' });
});

test('a caller who does not ask, and a quick call, get the plain answer', async () => {
  work = async (report) => ({ ...DONE, data: typeof report });
  expect(await (await fetch(url)).json()).toEqual({ ...DONE, data: 'undefined' });
  work = async (report) => {
    report(step(0));
    return DONE;
  };
  expect(await (await fetch(url, { headers: { Accept: WITH_PROGRESS } })).json()).toEqual(DONE);
});

test('half a report is not read', () => {
  const whole = `{"progress":[\n${JSON.stringify(step(0))}\n`;
  expect(latestProgress(whole.slice(0, -4))).toBeUndefined();
  expect(latestProgress(`${whole},{"stage":["正`)).toEqual(step(0));
  expect(latestProgress('{\n"code": 200\n}')).toBeUndefined();
});

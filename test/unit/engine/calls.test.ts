import { readFileSync } from 'node:fs';
import Fastify from 'fastify';
import { expect, test } from 'vitest';
import { SHAPES_FILE, shapesAsJson } from '../../../scripts/shapes';
import { shippedDeployments } from '../../../src/config/deployments';
import { reviewCall } from '../../../src/engine/core/review/calls';
import { refuseUndeclared } from '../../../src/engine/server/http/app';
import { resources } from '../../../src/resources';
import { callDiff, CALLS } from '../../../src/server/commands/callDiff';
import { shippedCalls } from '../../../src/server/commands/resources';
import { calls } from '../../../src/server/features';

test('the shapes are those of the types; if not, run npm run docs', { timeout: 120_000 }, () => {
  expect(readFileSync(SHAPES_FILE, 'utf8'), 'Run npm run docs').toBe(shapesAsJson(resources.all));
});

test('a route with no declaration does not register', () => {
  const app = Fastify().addHook('onRoute', refuseUndeclared);
  expect(() => app.get('/api/secret', () => '')).toThrow('GET /api/secret does not declare');
});

test('only these calls need no login', () => {
  const having = (kind) =>
    shippedCalls.flatMap(({ access, method, path }) =>
      access === kind ? `${method} ${path}` : [],
    );
  expect(having('anyone')).toEqual([
    'POST /api/login/password',
    'GET /api/parent/clinic/:id',
    'POST /api/parent/clinic/:id/code',
    'GET /api/parent/clinic/:id/halfDays',
    'POST /api/parent/clinic/:id/signIn',
    'POST /api/parent/clinic/:id/wechat',
    'GET /deployments.json',
    'GET /healthz',
  ]);
  expect(having('key')).toEqual([
    'GET /api/fad/statistics/wall/choices/:key',
    'GET /api/fad/statistics/wall/figures/:key',
    'GET /api/file/content/*',
    'POST /api/file/cos/upload',
    'POST /api/file/upload',
    'POST /api/file/upload/he',
    'POST /api/msg/receipt/:secret',
    'GET /api/parent/class/:token',
    'POST /api/parent/class/:token',
    'GET /api/parent/consent/:token',
    'POST /api/parent/consent/:token',
    'POST /api/parent/consent/:token/withdraw',
    'GET /api/parent/guardian/:token',
    'POST /api/parent/guardian/:token/activity/:id',
    'POST /api/parent/guardian/:token/booking',
    'DELETE /api/parent/guardian/:token/booking/:id',
    'PUT /api/parent/guardian/:token/booking/:id',
    'POST /api/parent/guardian/:token/coupon/:id',
    'POST /api/parent/guardian/:token/renew',
    'DELETE /api/parent/guardian/:token/signUp/:id',
    'POST /api/parent/referral',
    'POST /api/parent/referral/answer',
    'POST /api/parent/referral/book',
    'POST /api/parent/referral/cancel',
    'GET /api/parent/report/:token',
    'POST /api/parent/reports',
    'GET /api/system/backup/download/:name',
    'GET /api/teacher/class/:token',
    'DELETE /api/teacher/class/:token/slip/:id',
    'PUT /api/teacher/class/:token/slip/:id',
  ]);
});

test("a site's own map and upload path are among its calls", () => {
  const own = {
    ...shippedDeployments[0],
    uploadPath: '/api/up',
    map: { url: '/m.json' },
    geoJson: {},
  };
  expect(calls([own]).map(({ path, access }) => `${path} ${access}`)).toEqual(
    expect.arrayContaining(['/m.json anyone', '/api/up key']),
  );
});

const hospital = resources.named('hospital');

function diff(...accesses) {
  const [old, now] = accesses.map((access) =>
    CALLS.parse(access ? [reviewCall({ method: 'GET', path: '/x', access }, resources)] : []),
  );
  return callDiff(old, now).map(({ widens, words }) => `${widens ? '+' : '-'} ${words}`);
}

test.each([
  [null, 'anyone', 'is new, for anyone, with no login'],
  [null, { grants: [1] }, 'is new, for super admin'],
  ['key', 'anyone', 'is now for anyone, with no login'],
  ['token', 'key', 'is now for whoever has its key or proof, with no login'],
  ['session', 'token', 'is now for any session, even'],
  [{ grants: [1, 2, 3, 4] }, 'session', 'is now for any session'],
  [{ grants: [1] }, { grants: [1, 'coupon'] }, 'is opened to tag coupon'],
  [{ right: 'update', of: hospital }, { right: 'read', of: hospital }, 'is opened to doctor'],
])('change %# of a call widens access, and its undoing narrows it', (old, now, words) => {
  expect(diff(old, now)).toEqual([expect.stringContaining(`+ the call GET /x ${words}`)]);
  expect(diff(now, old)).toEqual([expect.stringMatching(/^- /)]);
  expect(diff(now, now)).toEqual([]);
});

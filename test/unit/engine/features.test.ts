import { and, sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { assemble } from '../../../src/engine/server/feature';
import { resources } from '../../../src/resources';

const signIn = { authentication: {} };

const composed = (...behaviours) =>
  assemble(resources, [signIn, ...behaviours.map((school) => ({ behaviours: { school } }))])
    .behaviours.school;

test("each feature's complete gets the values of the one before, and the same row", async () => {
  const appending = (letter) => ({
    complete: async (_, changes) =>
      changes.map(({ values, before }) => ({ name: values.name + letter + before.id })),
  });
  const { complete } = composed(appending('a'), {}, appending('b'));
  expect(await complete({}, [{ values: { name: '' }, before: { id: 1 } }])).toEqual([
    { name: 'a1b1' },
  ]);
});

test("a later feature's aroundWrite runs inside an earlier one's", async () => {
  const steps = [];
  const wrapping = (name) => ({
    async aroundWrite(_, ids, write) {
      steps.push(`${name} opens ${ids}`);
      const added = await write();
      steps.push(`${name} closes`);
      return added;
    },
  });
  const { aroundWrite } = composed(wrapping('a'), wrapping('b'));
  expect(await aroundWrite({}, [1], async () => [7])).toEqual([7]);
  expect(steps).toEqual(['a opens 1', 'b opens 1', 'b closes', 'a closes']);
});

test('the other hooks run in feature order, and their answers are merged', async () => {
  const steps = [];
  const noting = (name) => {
    const hook = async () => {
      steps.push(name);
      return { [name]: true };
    };
    const hooks = { afterCreate: hook, afterUpdate: hook, beforeDelete: hook };
    return { ...hooks, extras: { [name]: [name, name] }, actions: { shared: hook, [name]: hook } };
  };
  const both = composed(noting('a'), noting('b'));
  expect(await both.afterCreate()).toEqual({ a: true, b: true });
  expect(await both.actions.shared()).toEqual({ a: true, b: true });
  await both.afterUpdate();
  await both.beforeDelete();
  expect(steps.join('')).toBe('abababab');
  expect(Object.keys(both.extras)).toEqual(['a', 'b']);
  expect(Object.keys(both.actions)).toEqual(['shared', 'a', 'b']);
});

test("every feature's condition on what may be disclosed applies", async () => {
  const [one, other] = [sql`one`, sql`other`];
  const giving = (condition) => ({ disclosable: async () => condition });
  const { disclosable } = composed(giving(one), {}, giving(other));
  expect(await disclosable({})).toEqual(and(one, other));
  expect(await composed(giving(one), giving(undefined)).disclosable({})).toEqual(and(one));
});

test('a behaviour for a resource that is not listed stops the start', () => {
  expect(() => assemble(resources, [{ ...signIn, behaviours: { shcool: {} } }])).toThrow(
    'No resource is named "shcool"',
  );
});

test("a feature's endpoint replaces the generated one with its method and path, and no other", () => {
  const path = `${resources.named('school').api}/:id`;
  const replacement = { method: 'PUT', path };
  const { endpoints } = assemble(resources, [{ ...signIn, endpoints: [replacement] }]);
  const onPath = endpoints.filter((endpoint) => endpoint.path === path);
  expect(onPath.map(({ method }) => method).sort()).toEqual(['DELETE', 'GET', 'PUT']);
  expect(onPath).toContain(replacement);
});

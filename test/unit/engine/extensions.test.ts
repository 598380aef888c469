import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test, vi } from 'vitest';
import { composeExtensions } from '../../../src/engine/web/extension';

const extensionNamed = (name) => ({
  allows: (right) => right !== name,
  read: (stored) => async () => [...(await stored()), name],
  columns: (generated) => [...generated, name],
  rowActions: (generated) => [...generated, name],
  Toolbar: () => name,
  DetailButtons: () => name,
});

test('several extensions apply in order, and each may withhold a right', async () => {
  const both = composeExtensions([extensionNamed('a'), {}, extensionNamed('b')]);
  expect(['a', 'b', 'c'].map((right) => both.allows(right, {}))).toEqual([false, false, true]);
  expect(await both.read(async () => ['x'])()).toEqual(['x', 'a', 'b']);
  expect(both.columns(['x'])).toEqual(['x', 'a', 'b']);
  expect(both.rowActions(['x'])).toEqual(['x', 'a', 'b']);
  expect(renderToStaticMarkup(createElement(both.Toolbar))).toBe('ab');
  expect(renderToStaticMarkup(createElement(both.DetailButtons))).toBe('ba');
});

test('a removed add button stays removed, and an unused slot stays empty', () => {
  expect(composeExtensions([{ AddButton: null }, {}])).toStrictEqual({ AddButton: null });
});

test.each([
  ['create', 'cancel', 1],
  ['cancel', 'cancel', 0],
  [{ id: 7 }, { id: 7 }, 0],
])('after a first beforeCreate answers %j, the outcome is %j', async (first, outcome, calls) => {
  const later = vi.fn(async () => 'cancel');
  const both = composeExtensions([{ beforeCreate: async () => first }, { beforeCreate: later }]);
  expect(await both.beforeCreate()).toEqual(outcome);
  expect(later).toHaveBeenCalledTimes(calls);
});

test("a later feature's Around stands outside an earlier one's", () => {
  const wrapping = (tag) => ({ Around: ({ children }) => createElement(tag, null, children) });
  const { Around } = composeExtensions([wrapping('i'), {}, wrapping('b')]);
  expect(renderToStaticMarkup(createElement(Around, null, 'screen'))).toBe('<b><i>screen</i></b>');
});

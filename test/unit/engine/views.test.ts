import { describe, expect, test } from 'vitest';
import { childOf, copyOf, onDay } from '../../../src/engine/core/seeds';
import * as month from '../../../src/engine/web/calendar/month';
import { allRows } from '../../../src/engine/web/list/allRows';
import * as tree from '../../../src/engine/web/tree/branches';
import { moment, Role } from '../../../src/manifest';
import { resources } from '../../../src/resources';
import { claim } from '../../support/declared';

describe('a tree', () => {
  const node = (id, up = null) => ({ id, up, names: { up: up && `第${up}` } });
  const outline = (branches) => branches.map(({ row, depth }) => '-'.repeat(depth) + row.id);

  test('keeps every row: one without its parent, and those of a loop', () => {
    const rows = [node(3, 2), node(1), node(4, 99), node(2, 1), node(5, 1), node(6, 7), node(7, 6)];
    const branches = tree.inTreeOrder(rows, 'up');
    expect(outline(branches)).toEqual(['1', '-2', '--3', '-5', '4', '6', '-7']);
    expect(outline(tree.unfolded(branches, new Set([2, 6])))).toEqual(['1', '-2', '-5', '4', '6']);
  });

  test('is read past any page, to any depth', async () => {
    const rows = Array.from({ length: 20_001 }, (_, at) => node(at + 1, at || null));
    const source = async ({ pagination: { page, perPage } }) => ({
      list: rows.slice((page - 1) * perPage, page * perPage),
      total: rows.length,
    });
    const { list } = await allRows(source, {});
    expect(tree.inTreeOrder(list, 'up').at(-1)).toMatchObject({ depth: 20_000 });
  });

  test('names what lies above a row, as far as the scope goes', async () => {
    const readable = [node(2, 1), node(3, 2)];
    const read = async (ids) => readable.filter(({ id }) => ids.includes(id));
    const known = await tree.withAncestors([node(4, 3)], 'up', read);
    expect(tree.namesAbove(node(4, 3), 'up', known)).toEqual(['第1', '第2', '第3']);
  });
});

describe('a calendar', () => {
  const calendar = { start: 'start', end: 'end' };

  test.each([
    ['2021-02', '2021-02-01', 4],
    ['2024-02', '2024-01-29', 5],
    ['2026-03', '2026-02-23', 6],
  ])('shows %s in whole weeks from Monday %s', (name, first, count) => {
    const weeks = month.weeksIn(month.wholeWeeks(month.daysOf(name)));
    expect([weeks[0].from, weeks.length]).toEqual([first, count]);
  });

  test("puts a moment on China's day, and a row with no end on one", () => {
    expect(
      month.entriesOf([{ start: '2026-02-28T16:00:00.000Z', end: null }], calendar),
    ).toMatchObject([{ from: '2026-03-01', to: '2026-03-01' }]);
    const timed = { fields: { at: moment(['时', 'At']) }, list: { calendar: { start: 'at' } } };
    expect(onDay(timed, '2026-03-01')).toEqual({ at: '2026-03-01T01:00:00.000Z' });
  });

  test('cuts bars at the week, and reuses a lane once it is free', () => {
    const spans = ['02-10 03-03', '03-03 04-20', '03-03 03-03', '03-03 03-03', '03-04 03-05'];
    const rows = spans.map((span, id) => {
      const [start, end] = span.split(' ').map((day) => `2026-${day}`);
      return { id, start, end };
    });
    const week = { from: '2026-03-02', to: '2026-03-08' };
    const bars = month.barsIn(month.entriesOf(rows, calendar), week);
    expect(bars.map(({ entry, lane, from, to }) => [entry.row.id, lane, from, to].join())).toEqual([
      '0,0,2026-03-02,2026-03-03',
      '1,1,2026-03-03,2026-03-08',
      '2,2,2026-03-03,2026-03-03',
      '4,0,2026-03-04,2026-03-05',
    ]);
  });

  test("narrows the user's filters, and never widens them", () => {
    const filters = { kind: 1, startTo: '2026-03-10', endFrom: '2025-01-01' };
    expect(month.during(filters, calendar, month.daysOf('2026-03'))).toEqual({
      ...filters,
      endFrom: '2026-03-01',
    });
  });
});

describe('a new row', () => {
  const viewer = { role: Role.hospitalAdmin, tags: [], edition: 'business', hospitalId: 1 };
  const copied = (name, row) => {
    const resource = resources.named(name);
    const full = Object.fromEntries(Object.keys(resource.fields).map((key) => [key, 1]));
    const { names: _names, ...values } = copyOf(
      { copy: true, ...resource },
      { ...full, ...row },
      viewer,
    );
    return Object.keys(values);
  };

  test('copies no state, figure, secret, personal value or clashing key', () => {
    expect(copied('activity')).toEqual(['title', 'place', 'cover', 'content']);
    expect(copied('pushTemplate')).toEqual(['title', 'body']);
    expect(copied('appoint')).not.toContain('guardianPhone');
    expect(copied('coupon')).toEqual([
      'hospitalId',
      'name',
      'kind',
      'amountOff',
      'minimumSpend',
      'serviceIds',
      'quantity',
      'claimable',
      'enabled',
    ]);
    const { fields } = resources.named('miniProgram');
    expect(copied('miniProgram').map((name) => fields[name].kind)).not.toContain('secret');
  });

  test('keeps a unique name if another part of its key has to be entered again', () => {
    expect(copied('training')).toEqual([
      'hospitalId',
      'name',
      'kind',
      'place',
      'audience',
      'attendees',
      'handout',
    ]);
  });

  test("takes a child table's rows as new ones, by the same rules", () => {
    const items = [{ id: 7, what: '车票', phone: '12800000001', approved: 5, names: {} }];
    const [item] = copyOf({ ...claim, copy: true }, { items }, viewer).items;
    expect(item).toMatchObject({ what: '车票', phone: null, approved: null });
    expect(item).not.toHaveProperty('id');
  });

  test("under a parent shares all that the parent's reference lies within", () => {
    const names = { hospitalId: '医院', campusId: '院区', parentId: '更上级' };
    const parent = { id: 3, displayName: '口腔科', hospitalId: 1, campusId: 2, order: 9, names };
    expect(childOf(resources.named('department'), parent)).toEqual({
      hospitalId: 1,
      campusId: 2,
      parentId: 3,
      names: { ...names, parentId: '口腔科' },
    });
  });
});

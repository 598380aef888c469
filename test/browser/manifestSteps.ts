// The steps of a resource that resourceSteps.ts lacks, worked out from its manifest.
import { sections } from '../../src/config/menu';
import { grantedTags, holdsAny } from '../../src/config/tags';
import { failedTest } from '../../src/engine/core/conditions';
import { can } from '../../src/engine/core/permissions';
import { resources } from '../../src/resources';
import { PLACES } from '../server/contract/table';
import { changeOf, placeOf, sampleAt, valuesOf } from '../support/samples';
import { PHONES } from './fixtures';

const userOf = (phone, role, gov) => ({
  phone,
  role,
  host: gov ? 'localhost' : 'business.localhost',
  tags: grantedTags({ role, gov, supervise: false, programmes: [1, 2] }),
});

const USERS = [
  userOf(PHONES.superAdmin, 1, true),
  userOf(PHONES.areaAdmin, 2, true),
  userOf(PHONES.hospitalAdmin, 3, true),
  userOf(PHONES.doctor, 4, true),
  userOf(PHONES.superAdmin, 1, false),
  userOf(PHONES.businessAdmin, 3, false),
];

/** Those who may open the list, in the first edition that has any. */
function usersOf(resource) {
  const section = sections.find(({ path }) => `${resource.route}/`.startsWith(`${path}/`));
  const admitted = USERS.filter(
    (user) =>
      can(user, 'read', resource) &&
      [section?.tag, resource.menu.tag].every((tag) => holdsAny(user.tags, tag)),
  );
  return admitted.filter(({ host }) => host === admitted[0].host);
}

/** A value as it is entered, or undefined if everyResource.spec.ts cannot enter it. */
async function asEntered(field, value, { owner }) {
  const labelOf = (chosen) => field.choices.find((one) => one.value === chosen).label[0];
  const takesPng = !field.crop && (field.accept?.includes('png') ?? true);
  switch (field.kind) {
    case 'choice':
      return labelOf(value);
    case 'choices':
      return value.map(labelOf);
    case 'moment':
      return `${value.slice(0, 10)}T09:00`;
    case 'richText':
      return value.replace(/<.*?>/g, '');
    case 'reference': {
      const query = { ids: value };
      const { list } = await owner.get(`${resources.named(field.target).api}/lookup`, query);
      return { typed: list[0].name };
    }
    case 'region':
      return { typed: { 330106: '西湖区', 330105: '拱墅区' }[value], option: /杭州/ };
    case 'image':
    case 'files':
      return takesPng && !(field.min > 1) ? 'sample.png' : undefined;
    case 'table': {
      const rows = await Promise.all(value.map((row) => fillOf(field.columns, row, { owner })));
      return rows.every(Boolean) ? rows : undefined;
    }
    default:
      return ['references', 'video', 'audio'].includes(field.kind) ? undefined : value;
  }
}

async function fillOf(fields, values, place) {
  const fill = {};
  for (const [name, value] of Object.entries(values)) {
    // A form starts with this school year.
    if (!fields[name].schoolYear) {
      fill[name] = fields[name].hidden ? undefined : await asEntered(fields[name], value, place);
    }
  }
  return Object.values(fill).includes(undefined) ? undefined : fill;
}

/** The fewest declared actions after which the condition holds of the row. */
function wayTo(condition = {}, actions, row) {
  const ways = [{ state: row, taken: [] }];
  for (const { state, taken } of ways) {
    if (!failedTest(condition, state)) {
      return taken;
    }
    const open = Object.entries(actions).filter(
      ([name, { when = {}, set }]) => set && !taken.includes(name) && !failedTest(when, state),
    );
    for (const [name, { set }] of open) {
      const next = { ...state, ...set };
      if (!ways.some((way) => JSON.stringify(way.state) === JSON.stringify(next))) {
        ways.push({ state: next, taken: [...taken, name] });
      }
    }
  }
  return undefined;
}

/** Gives `[action, options]` as resourceSteps.ts has them. One that cannot be taken has no options. */
export async function* stepsFrom(resource, server) {
  const { access, api, fields } = resource;
  const users = usersOf(resource);
  const doer = (action) => users.find((user) => can(user, action, resource));
  if (!doer('create')) {
    yield ['create'];
    return;
  }
  const { host } = users[0];
  const clients = {};
  const clientOf = async ({ phone }) => (clients[phone] ??= await server.api(phone, { host }));
  const owner = await clientOf({ phone: PHONES.superAdmin });
  const place = await placeOf(owner, host === 'localhost' ? PLACES.home : PLACES.clinic);
  const client = await clientOf(doer('create'));
  const actions = Object.fromEntries(
    Object.entries(resource.actions).filter(([name]) => doer(name)),
  );
  const answersTo = async (name, row) =>
    valuesOf(actions[name].fields ?? {}, { place, row, client: await clientOf(doer(name)) });
  const as = (action) => ({ as: doer(action).phone, host });

  /** A new row, brought through the API to where the condition holds. */
  async function rowWhere(when) {
    let row = await client.post(api, await sampleAt(resource, place, { client, when }));
    const way = wayTo(when, actions, row);
    for (const name of way ?? []) {
      const taker = await clientOf(doer(name));
      row = await taker.post(`${api}/${row.id}/${name}`, await answersTo(name, row));
    }
    return way && row;
  }

  const values = await sampleAt(resource, place, { client });
  if (doer('create').role > 2) {
    delete values[access.scope.hospital];
  }
  const fill = await fillOf(fields, values, place);
  yield ['create', fill && { ...as('create'), fill }];
  const shown = await rowWhere();
  yield ['read', { ...as('read'), row: () => shown }];

  for (const action of ['update', ...Object.keys(actions), 'delete'].filter(doer)) {
    const declared = actions[action];
    const row = await rowWhere(declared ? declared.when : access.when?.[action]);
    const step = { ...as(action), row: () => row };
    if (action === 'update') {
      const change = changeOf(resource);
      Object.assign(
        step,
        Object.keys(change).length > 0 ? { fill: change, gives: change } : { unable: true },
      );
    } else if (row && declared) {
      const asks = Object.keys(declared.fields ?? {}).length > 0;
      step.fill = asks
        ? await fillOf(declared.fields, await answersTo(action, row), place)
        : undefined;
      step.unable = asks && !step.fill;
      step.confirm = !asks && declared.confirm && '确定';
      step.dismiss = declared.shows && '关闭';
      step.gives = declared.set;
    }
    yield [action, row && !step.unable ? step : undefined];
  }
}

// Compares two outputs of `resources --json`, and says who gains or loses what. Where it cannot tell
// which way a change goes, it counts it as wider, so that a reviewer looks.
import { z } from 'zod';
import { editions, roles } from '@/config';
import { HOLDINGS } from '@/engine/core/review/rights';
import { callDiff, CALLS, type Difference } from './callDiff';

const options = z.record(z.string(), z.unknown());
const holdings = z.array(z.string());

const RESOURCE = z.object({
  name: z.string(),
  fields: z.array(
    z.looseObject({ name: z.string(), columns: z.record(z.string(), options).optional() }),
  ),
  scope: z.union([z.literal('shared'), options]),
  access: z.record(z.string(), z.array(z.union([z.string(), z.number()]))),
  actions: z.record(
    z.string(),
    z.object({ when: options, set: options, fields: options }).partial(),
  ),
  rights: z.array(z.object({ name: z.string(), government: holdings, business: holdings })),
  // 0.1.0 printed none of these.
  reach: options.optional(),
  when: z.record(z.string(), options).optional(),
  calls: CALLS.optional(),
  otherCalls: CALLS.optional(),
});

export const DESCRIPTION = z.array(RESOURCE).min(1);

type Described = z.infer<typeof RESOURCE>;
type Options = z.infer<typeof options>;

type Found = readonly [widens: boolean, words: string];

function keysOf(...objects: readonly object[]): string[] {
  return [...new Set(objects.flatMap((each) => Object.keys(each)))];
}

function lacking<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  return items.filter((item) => !others.includes(item));
}

/** A setting as a list of texts, so that one value and a list of it compare alike. */
function entriesIn(value: unknown): string[] {
  return [value ?? []].flat().map((one) => (typeof one === 'string' ? one : JSON.stringify(one)));
}

/** A table's columns come as `table.column`. */
function fieldsByName({ fields }: Described): Record<string, Options> {
  return Object.fromEntries(
    fields.flatMap((field) => [
      [field.name, { ...field, secret: field.kind === 'secret' }] as const,
      ...Object.entries(field.columns ?? {}).map(
        ([name, column]) => [`${field.name}.${name}`, column] as const,
      ),
    ]),
  );
}

const RANKS: Readonly<Record<string, number>> = { no: 0, yes: 2 };

/** A field or a value with no rule of its own is set by whoever may write the row. */
function holding(
  resource: Described,
  right: string,
  edition: 'government' | 'business',
  role: number,
): string {
  const own = resource.rights.find(({ name }) => name === right)?.[edition][role];
  const [, field, value] = /^set (\S+)( to .*)?$/.exec(right) ?? [];
  if (own !== undefined || !field) {
    return own ?? 'no';
  }
  const whole = value ? field : /^(\w+)\./.exec(field)?.[1];
  const wider = whole ? [`set ${whole}`] : ['create', 'update'];
  const held = wider.map((name) => holding(resource, name, edition, role));
  return held.includes('yes') ? 'yes' : (held.find((each) => each !== 'no') ?? 'no');
}

function* rightChanges(old: Described, now: Described): Generator<Found> {
  const [oldFields, newFields] = [fieldsByName(old), fieldsByName(now)];
  const names = [...new Set([...now.rights, ...old.rights].map(({ name }) => name))];
  const told = new Map<string, { widens: boolean; rights: string[] }>();
  for (const right of names.filter((name) => name !== 'open the list')) {
    const field = /^set (\S+)/.exec(right)?.[1];
    if (field && !(oldFields[field] && newFields[field])) {
      continue;
    }
    for (const [index, role] of roles.entries()) {
      const changes = editions.flatMap(({ value: edition }) => {
        const [from, to] = [
          holding(old, right, edition, index),
          holding(now, right, edition, index),
        ];
        const widens = (RANKS[to] ?? 1) >= (RANKS[from] ?? 1);
        const way = widens ? to : from;
        const how = way === 'yes' ? [] : [HOLDINGS[way as keyof typeof HOLDINGS]?.[1] ?? way];
        return from === to ? [] : [{ edition, widens, how }];
      });
      const isAlike =
        changes.length > 1 &&
        new Set(changes.map(({ widens, how }) => `${widens} ${how.join()}`)).size === 1;
      for (const { edition, widens, how } of isAlike ? changes.slice(1) : changes) {
        const terms = [...(isAlike ? [] : [`${edition} edition`]), ...how].join(', ');
        const lead = `${role.label[1].toLowerCase()}s${terms && ` (${terms})`} ${widens ? 'gain' : 'lose'}`;
        told.set(lead, { widens, rights: [...(told.get(lead)?.rights ?? []), right] });
      }
    }
  }
  for (const [lead, { widens, rights }] of told) {
    yield [widens, `${lead}: ${rights.join(', ')}`];
  }
  // A site may give a tag to any role, so a new one matters even if no shipped deployment does.
  for (const [right, grants] of Object.entries(old.access)) {
    const isTold = [...told.values()].some(
      ({ widens, rights }) => widens && rights.includes(right),
    );
    const tags = lacking(now.access[right] ?? [], grants).filter(
      (each) => typeof each === 'string',
    );
    if (tags.length > 0 && !isTold) {
      yield [true, `whoever a site gives the tag ${tags.join(' or ')} gains: ${right}`];
    }
  }
}

/** Each key of a condition limits the rows. Fewer keys, or more values, let more through. */
function* limitChanges(subject: string, old: Options = {}, now: Options = {}): Generator<Found> {
  for (const name of keysOf(old, now)) {
    const [from, to] = [entriesIn(old[name]), entriesIn(now[name])];
    if (!(name in now)) {
      yield [true, `${subject} is no longer kept to rows whose ${name} is ${from.join(' or ')}`];
    } else if (!(name in old)) {
      yield [false, `${subject} is now kept to rows whose ${name} is ${to.join(' or ')}`];
    } else {
      yield* lacking(to, from).map((one): Found => [
        true,
        `${subject} now reaches rows whose ${name} is ${one}`,
      ]);
      yield* lacking(from, to).map((one): Found => [
        false,
        `${subject} no longer reaches rows whose ${name} is ${one}`,
      ]);
    }
  }
}

/** The options of a scope that let rows in: for whom, and how. */
const WAYS_IN: Readonly<Record<string, readonly [who: string, how: string]>> = {
  hospital: ["a hospital's staff and the admins over it", 'the rows that name it in'],
  region: ['area admins', 'the rows in their region by'],
  regionOf: ['area admins', 'the rows that count in their region by'],
  through: ['readers', 'the rows whose target they may see in'],
  namedBy: ['readers', 'the rows named by their rows of'],
  person: ['people', 'the rows that name them in'],
  alsoReadThrough: ['readers', 'reading the rows named by their rows of'],
  lookupAlso: ['selectors', 'names beyond the scope:'],
};

/** Those that keep rows out. */
const LIMITS: Readonly<Record<string, readonly [who: string, what: string]>> = {
  assigned: ['doctors', 'the rows that do not name them in'],
  editions: ['readers', "the other edition's rows, told by"],
};

function roleLimits({ byRole }: Options, role: number): Options {
  const { field = '', values = {} } = (byRole ?? {}) as { field?: string; values?: Options };
  return role in values ? { [field]: values[role] } : {};
}

function* scopeChanges(old: Described, now: Described): Generator<Found> {
  if (old.scope === 'shared' || now.scope === 'shared') {
    const widens = now.scope === 'shared';
    if (old.scope !== now.scope) {
      yield [
        widens,
        `readers ${widens ? 'gain' : 'lose'} the rows of every other hospital and region`,
      ];
    }
    return;
  }
  const from = { ...old.scope, ...old.reach };
  const to = { ...now.scope, ...(old.reach && now.reach) };
  for (const [option, [who, what]] of Object.entries({ ...WAYS_IN, ...LIMITS })) {
    const [before, after] = [entriesIn(from[option]), entriesIn(to[option])];
    const [added, removed] = [lacking(after, before), lacking(before, after)];
    const [gained, lost] = option in LIMITS ? [removed, added] : [added, removed];
    yield* gained.map((one): Found => [true, `${who} gain ${what} ${one}`]);
    yield* lost.map((one): Found => [false, `${who} lose ${what} ${one}`]);
  }
  if (from.region && !to.region && to.hospital) {
    yield [true, "area admins gain their hospitals' rows that lie in other regions"];
  }
  const [wasFree, isFree] = [from, to].map(({ byRole }) => (byRole as Options | undefined)?.unless);
  for (const [tag, gains] of [
    [isFree, true],
    [wasFree, false],
  ] as const) {
    if (from.byRole && to.byRole && wasFree !== isFree && typeof tag === 'string') {
      yield [
        gains,
        `holders of the tag ${tag} ${gains ? 'gain' : 'lose'} the rows beyond their role's`,
      ];
    }
  }
  for (const { value, label } of roles) {
    yield* limitChanges(
      `the scope of ${label[1].toLowerCase()}s`,
      roleLimits(from, value),
      roleLimits(to, value),
    );
  }
}

/** By a field's option: whether having it widens access, then what it means and what its loss does. */
const FIELD_OPTIONS: Readonly<Record<string, readonly [boolean, string, string]>> = {
  public: [true, 'can be fetched by anyone, with no login', 'now needs a login'],
  wide: [true, "offers names beyond the user's scope", "offers only names in the user's scope"],
  anywhere: [true, "may lie outside the user's territory", "must lie in the user's territory"],
  personal: [
    false,
    'is now masked as personal',
    'is no longer personal: lists and logs show it whole',
  ],
  secret: [false, 'is now a secret', 'is no longer a secret: readers get it'],
  unlogged: [false, 'is now kept out of the log', 'now has its values in the log'],
  nameless: [false, "no longer gives its target's name", "now gives its target's name"],
  computed: [false, 'is now set only by the server', 'can now be set by those who write the row'],
  fixed: [false, 'is now fixed once created', 'can now be changed after creation'],
};

function* fieldChanges(old: Described, now: Described): Generator<Found> {
  const [before, after] = [fieldsByName(old), fieldsByName(now)];
  for (const name of keysOf(before, after)) {
    const [from, to] = [before[name], after[name]];
    if (from && to) {
      for (const [option, [opens, has, hasNot]] of Object.entries(FIELD_OPTIONS)) {
        if (!from[option] !== !to[option]) {
          yield [opens === !!to[option], `${name} ${to[option] ? has : hasNot}`];
        }
      }
    } else if ((from ?? to)?.personal) {
      yield [!from, `readers ${from ? 'lose' : 'gain'} the personal field ${name}`];
    } else if ((from ?? to)?.public) {
      yield [!from, `anyone, with no login, ${from ? 'loses' : 'gains'} the files of ${name}`];
    }
  }
}

/** An action writes past a field's own rule, so what it stores is a right of whoever may run it. */
function storedBy({ actions, fields }: Described, name: string): string[] {
  const { set = {}, fields: asked = {} } = actions[name] ?? {};
  return [
    ...Object.entries(set).map(([field, value]) => `${field} to ${JSON.stringify(value)}`),
    ...fields.flatMap((field) => (field.name in asked ? `${field.name} to an answer` : [])),
  ];
}

function* changesIn(old: Described, now: Described): Generator<Found> {
  yield* rightChanges(old, now);
  yield* scopeChanges(old, now);
  yield* fieldChanges(old, now);
  for (const right of old.when && now.when ? ['update', 'delete'] : []) {
    yield* limitChanges(right, old.when?.[right], now.when?.[right]);
  }
  for (const name of Object.keys(old.actions).filter((each) => each in now.actions)) {
    yield* limitChanges(name, old.actions[name]?.when, now.actions[name]?.when);
    const [from, to] = [storedBy(old, name), storedBy(now, name)];
    // The absent side of a new or removed resource has no fields.
    if (old.fields.length > 0 && now.fields.length > 0) {
      yield* lacking(to, from).map((one): Found => [true, `${name} now sets ${one}`]);
      yield* lacking(from, to).map((one): Found => [false, `${name} no longer sets ${one}`]);
    }
  }
}

export function accessDiff(older: readonly Described[], newer: readonly Described[]): Difference[] {
  const byName = (all: readonly Described[]): Record<string, Described> =>
    Object.fromEntries(all.map((each) => [each.name, each]));
  const [before, after] = [byName(older), byName(newer)];
  const ofResources = Object.values({ ...before, ...after }).flatMap((either) => {
    // A resource that one side lacks is compared with itself, with no fields and no rights.
    const absent = { ...either, fields: [], rights: [], access: {} };
    const found = changesIn(before[either.name] ?? absent, after[either.name] ?? absent);
    return [...found].map(([widens, words]) => ({ resource: either.name, widens, words }));
  });
  const [from = [], to = []] = [older, newer].map((all) =>
    all.flatMap(({ calls = [], otherCalls = [] }) => [...calls, ...otherCalls]),
  );
  return [...ofResources, ...(older.every(({ calls }) => calls) ? callDiff(from, to) : [])];
}

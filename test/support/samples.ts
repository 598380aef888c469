// Valid rows made from a manifest, so that a new resource is tested with no table edited.
import { addDays, today } from '../../src/config/calendar';
import { isWord, listed } from '../../src/engine/core/conditions';
import { idCardCheckDigit } from '../../src/engine/core/formats';
import { scopeFields } from '../../src/engine/core/permissions';
import { applies } from '../../src/engine/core/record';
import { resources } from '../../src/resources';
import { APART, RESOURCES } from '../server/contract/table';
import { fileOf, formatAmong, upload } from './files';

/** The resources that the hand-written permission table does not know. */
export const unlisted = resources.records.filter(
  ({ name }) => !(name in RESOURCES || name in APART),
);

/** One of the demo's hospitals. `owner` is a super admin of its edition. */
export async function placeOf(owner, { name, regionCode, host = 'localhost' }) {
  const [{ id: hospitalId }] = await owner.rows('/api/sys/hospital', { keyword: name });
  const [campus] = await owner.rows('/api/sys/hospital/campus', { hospitalId, order: '+id' });
  const doctors = await owner.rows('/api/sys/doctor', { hospitalId });
  const [model] = await owner.rows('/api/fad/model', { hospitalId, order: '+id' });
  return {
    owner,
    host,
    regionCode,
    hospitalId,
    campusId: campus.id,
    departmentId: campus.defaultDepartmentId,
    doctorIds: doctors.map(({ id }) => id),
    modelId: model?.id,
    targets: {},
    create: ({ api }, values) => owner.post(api, values),
  };
}

let serial = 0;
const counts = {};

const FORMATS = {
  phone: (n) => String(12892000000 + n),
  telephone: (n) => String(12892000000 + n),
  idCard(n) {
    const digits = `${110101 + Math.floor(n / 1000)}19800101${String(n % 1000).padStart(3, '0')}`;
    return digits + idCardCheckDigit(digits);
  },
  link: (n) => `https://example.invalid/${n}`,
  digits: (n, { min = 0, max }) => String(n).padStart(min, '0').slice(-max),
  document: (n, { min = 8 }) => String(n).padStart(Math.max(min, 8), '0'),
  code: (n, { min = 8 }) => String(n).padStart(Math.max(min, 8), '0'),
};

function sampleText(field) {
  const { format, min = 0, max } = field;
  const plain = `样例${String(++serial).padStart(4, '0')}`.padStart(min, '样').slice(-max);
  return format ? FORMATS[format](serial, field) : plain;
}

/** The first rows that a test makes stay, so later ones go round in the upper half of the range. */
function sampleNumber({ min, max = 999, schoolYear }, nth) {
  const least = min ?? Math.min(schoolYear ? 2000 : 1, max);
  const half = Math.max(1, Math.floor(((schoolYear ? 2099 : Math.max(max, least)) - least) / 2));
  return least + (nth < half ? nth : half + (nth % half));
}

const isReference = ({ kind }) => kind === 'reference' || kind === 'references';
const firstOf = (tests = {}) =>
  Object.fromEntries(Object.entries(tests).map(([name, test]) => [name, listed(test)[0]]));

/** The ids of `count` rows that the reference may name. `fresh` ones have not been named before. */
async function targetsOf(field, place, row, count, fresh) {
  const target = resources.named(field.target);
  const within = Object.entries(field.within ?? {}).map(([theirs, ours]) => [theirs, row[ours]]);
  const given = { ...firstOf(field.where), ...Object.fromEntries(within) };
  const known = { hospital: [place.hospitalId], doctor: place.doctorIds }[target.name] ?? [];
  const suits = !fresh && Object.entries(given).every(([name, value]) => value === place[name]);
  if (target.name === 'hospital' || (suits && known.length >= count)) {
    return known;
  }
  const made = fresh ? [] : (place.targets[JSON.stringify([target.name, given])] ??= []);
  while (made.length < count) {
    const values = await sampleAt(target, place, { given });
    made.push((await place.create(target, values)).id);
  }
  return made;
}

async function valueOf(field, context) {
  const { place, client, row, nth, isKey } = context;
  const count = Math.max(1, field.min ?? 1);
  const several = (make) => Array.from({ length: count }, (_, at) => make(at));
  const file = () => upload(client, ...fileOf(field.accept));
  switch (field.kind) {
    case 'number':
      return row[field.atLeast] ?? sampleNumber(field, nth);
    case 'money':
      return row[field.atLeast] ?? sampleNumber(field, nth).toFixed(2);
    case 'flag':
      return !field.default;
    case 'date':
      return row[field.atLeast] ?? addDays('2025-10-01', nth);
    case 'moment':
      return row[field.atLeast] ?? `${addDays('2025-10-01', nth)}T01:00:00.000Z`;
    case 'choice':
      return field.choices.find(({ value }) => !field.reserved?.[value]).value;
    case 'choices':
      return several((at) => field.choices[at].value);
    case 'region':
      return place.regionCode;
    case 'reference':
      return (await targetsOf(field, place, row, 1, isKey))[0];
    case 'references':
      return (await targetsOf(field, place, row, count)).slice(0, field.max);
    case 'richText':
      return `<p>${sampleText({ max: 9 })}</p>`;
    case 'files':
      return Promise.all(several(file));
    case 'image':
    case 'video':
    case 'audio':
      return file();
    case 'table': {
      const keys = (field.unique ?? []).flat();
      const { 0: firstColumn } = Object.keys(field.columns);
      const wanted = canName(field.columns[firstColumn]) ? [firstColumn] : [];
      return Promise.all(
        several((at) =>
          valuesOf(field.columns, { ...context, nth: at, wanted, keys: at > 0 ? keys : [] }),
        ),
      );
    }
    default:
      return sampleText(field);
  }
}

/** Fills the fields that are required, `wanted` or in `keys`. `given` values stand. */
export async function valuesOf(fields, context) {
  const { place, wanted = [], keys = [], given = {}, row: outer } = context;
  const defaults = Object.entries(fields).map(([name, field]) => [name, field.default]);
  const values = {};
  for (const [name, field] of Object.entries(fields)) {
    const row = { ...outer, ...Object.fromEntries(defaults), ...given, ...values };
    const isKey = keys.includes(name);
    const isNeeded = field.required && (field.default === undefined || isKey);
    if (field.computed || !applies(field, row)) {
      continue;
    }
    if (given[name] !== undefined) {
      values[name] = given[name];
    } else if (isNeeded || wanted.includes(name)) {
      const settings = { client: place.owner, nth: 0, ...context, given: {}, row, isKey };
      values[name] = await valueOf(field, settings);
    }
  }
  return values;
}

/** The fields that a sample has even where they are optional. */
function wantedIn({ access, title, fields }) {
  const { hospital, region, assigned, through = [] } = scopeFields(access.scope);
  const tables = Object.keys(fields).filter(
    (name) => fields[name].kind === 'table' && !fields[name].write && canName(fields[name]),
  );
  return [title, hospital, region, assigned, [through].flat()[0], ...tables];
}

/** A body that creates a row at the place, and that meets the condition `when` as far as a body can. */
export function sampleAt(resource, place, { client = place.owner, given = {}, when } = {}) {
  const { name, access, fields, unique } = resource;
  const tests = Object.entries({ ...access.when?.delete, ...access.when?.update, ...when });
  const met = tests.flatMap(([field, test]) => {
    const value = isWord(test) ? { today: today() }[test] : listed(test)[0];
    return value === undefined ? [] : [[field, value]];
  });
  if (RESOURCES[name]?.at) {
    return { ...RESOURCES[name].at(place), ...given };
  }
  const counter = `${name} ${access.scope === 'shared' || place.hospitalId}`;
  counts[counter] ??= 0;
  return valuesOf(fields, {
    place,
    client,
    nth: counts[counter]++,
    wanted: [
      ...wantedIn(resource),
      ...tests.flatMap(([field, test]) => (test === 'filled' ? field : [])),
    ],
    keys: unique.flat(),
    given: { ...Object.fromEntries(met), ...given },
  });
}

/** An edit that anyone who may update can make, to any number of rows. */
export function changeOf({ fields, unique, title, access }) {
  const spared = [
    ...unique.flat(),
    ...Object.keys({ ...access.when?.update, ...access.when?.delete }),
  ];
  const free = Object.entries(fields).filter(
    ([name, field]) =>
      ['text', 'longText', 'number'].includes(field.kind) &&
      ![
        'fixed',
        'computed',
        'write',
        'when',
        'edition',
        'hidden',
        'personal',
        'schoolYear',
        'atLeast',
      ].some((key) => field[key]) &&
      !spared.includes(name) &&
      !Object.values(fields).some(({ atLeast }) => atLeast === name),
  );
  const [name, field] = free.find(([each]) => each !== title) ?? free[0] ?? [];
  return field
    ? { [name]: field.kind === 'number' ? sampleNumber(field, 7) : sampleText(field) }
    : {};
}

/** The references of a sample, its tables' included. */
export function referencesIn(resource) {
  const among = (fields, wanted) =>
    Object.entries(fields)
      .filter(([name, field]) => !field.computed && (field.required || wanted.includes(name)))
      .flatMap(([, field]) =>
        field.kind === 'table'
          ? among(
              field.columns,
              Object.keys(field.columns)
                .slice(0, 1)
                .filter((name) => canName(field.columns[name])),
            )
          : [field].filter(isReference),
      );
  return among(resource.fields, wantedIn(resource));
}

/** Whether the rows or files that the field names can be made. */
function canName(field, passed = []) {
  if (field.kind === 'table') {
    return Object.values(field.columns).every((one) => !one.required || canName(one, passed));
  }
  if (!isReference(field) || field.computed) {
    return field.computed || formatAmong(field.accept) !== undefined;
  }
  const target = resources.named(field.target);
  const isSettable = ([name, test]) =>
    !target.fields[name].computed || listed(test).includes(target.fields[name].default);
  return (
    Object.entries(field.where ?? {}).every(isSettable) &&
    (target.name in RESOURCES ||
      (unlisted.includes(target) && !passed.includes(target) && !whyNoSample(target, passed)))
  );
}

/** Why a resource's rows cannot be made from its manifest. Its tests are then skipped, saying so. */
export function whyNoSample(resource, passed = []) {
  const { access, fields, unique } = resource;
  const { person, namedBy, byRole } = scopeFields(access.scope);
  const varies = (name) =>
    !fields[name].required ||
    !(
      ['choice', 'flag', 'region'].includes(fields[name].kind) || fields[name].target === 'hospital'
    );
  const needed = Object.entries(fields).filter(
    ([name, field]) =>
      field.required || (field.kind !== 'table' && wantedIn(resource).includes(name)),
  );
  const [stuck] =
    needed.find(
      ([, field]) =>
        (field.kind === 'data' && !field.computed) || !canName(field, [...passed, resource]),
    ) ?? [];
  if (person || namedBy || byRole) {
    return 'its scope is by person, by role or by the rows that name it';
  }
  if (unique.some((key) => !key.some(varies))) {
    return 'a unique key leaves room for too few rows';
  }
  return stuck && `no value can be made for ${stuck}`;
}

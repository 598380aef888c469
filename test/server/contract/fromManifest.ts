// What to expect of a resource that table.ts lacks: that the server does as its manifest says.
// This reads the manifest by itself, and uses none of the gateway's scopes.
import { resources } from '../../../src/resources';
import { referencesIn, unlisted, whyNoSample } from '../../support/samples';
import { ACTORS, PLACES, RESOURCES, RIGHTS } from './table';

const everywhere = Object.keys(PLACES);

/** The table's entries, and one for each other resource whose rows can be made. */
export const TESTED = [
  ...Object.keys(RESOURCES),
  ...unlisted.filter((resource) => !whyNoSample(resource)).map(({ name }) => name),
];

const holds = ({ role, tags }, grants = []) =>
  grants.some((grant) => grant === role || tags.includes(grant));

/** As a cell of RIGHTS. `user` has the actor's name, role and tags. */
export function rightsOf(name, user) {
  const { read, lookup = [], write, ...access } = resources.named(name).access;
  const { create = write, update = write, delete: remove = write } = access;
  return (
    RIGHTS[name]?.[Object.keys(ACTORS).indexOf(user.name)] ??
    [[...read, ...lookup], read, create, update, remove]
      .map((grants, at) => (holds(user, grants) ? 'LRCUD'[at] : '-'))
      .join('')
  );
}

function ownedPlaces({ access: { scope }, fields }, user) {
  const { hospitals, regions } = ACTORS[user.name];
  if (scope === 'shared') {
    return everywhere;
  }
  if (scope.through) {
    return placesSeen(fields[[scope.through].flat()[0]].target, user);
  }
  return scope.hospital ? hospitals : user.role <= 2 ? regions : [];
}

export function placesSeen(name, user) {
  const resource = resources.named(name);
  const inEdition = (place) => (place === 'clinic') === user.name.startsWith('biz');
  return (
    RESOURCES[name]?.sees(ACTORS[user.name], user.name) ??
    ownedPlaces(resource, user).filter(
      (place) => !resource.access.scope.editions || inEdition(place),
    )
  );
}

/** Where a user with the right to create can also name all that a sample refers to. */
export function placesOpen(name, user) {
  const resource = resources.named(name);
  if (RESOURCES[name]) {
    return RESOURCES[name].creates?.(ACTORS[user.name]) ?? placesSeen(name, user);
  }
  const required = Object.values(resource.fields).filter(
    (field) => field.required && !field.computed && field.default === undefined,
  );
  const { names, regions } = ACTORS[user.name];
  // Hospital admins and doctors may name any region of their province.
  const territory = user.role <= 2 ? regions : ACTORS.zjSuper.regions;
  const canName = (place) => (field) =>
    rightsOf(field.target, user).includes('L') &&
    (field.wide && field.target === 'hospital' ? names : placesSeen(field.target, user)).includes(
      place,
    );
  const canSet = (place) => (field) =>
    (!field.write || holds(user, field.write)) &&
    (field.kind !== 'region' || field.anywhere || territory.includes(place));
  return ownedPlaces(resource, user).filter(
    (place) => referencesIn(resource).every(canName(place)) && required.every(canSet(place)),
  );
}

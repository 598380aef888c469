// What the admin is shown before an erasure.
import { pick } from '@/config';
import type { Resource } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import { readAll, unrestricted, type Context } from '@/engine/server/gateway';
import { signUpsOf } from '@/features/clinic/server';
import type { Case } from '@/features/visits/calls';
import { hospital } from '@/resources/hospital';
import { school } from '@/resources/school';
import type { ErasurePlan, FoundChild, PlannedCase } from '../calls';
import type { Found } from './child';
import { distinct, sightings, type Records } from './records';

function toPlanned(row: Case): PlannedCase {
  const { names } = row;
  return {
    ...pick(row, 'id', 'childId', 'name', 'birthDate', 'year', 'yearType', 'examDate'),
    ...pick(row, 'schoolType', 'grade', 'className'),
    modelTypeName: String(names.modelTypeId),
    place: String(names.schoolId ?? names.hospitalId),
    photos: row.photos.length,
  };
}

export async function describeFound(context: Context, records: Records): Promise<FoundChild[]> {
  const all = sightings(records);
  const namesOf = async (resource: Resource, ids: number[]): Promise<Map<unknown, string>> => {
    const rows = await readAll(unrestricted(context), resource, hasId(resource, ids));
    return new Map(rows.map(({ id, displayName }) => [id, displayName]));
  };
  const schools = await namesOf(school, distinct(all, 'schoolId'));
  const hospitals = await namesOf(hospital, distinct(all, 'hospitalId'));
  return distinct(all, 'childId').map((childId) => {
    const isTheirs = (row: { readonly childId: number }): boolean => row.childId === childId;
    const theirs = all.filter(isTheirs);
    const places = theirs.map((row) => ({
      name: schools.get(row.schoolId) ?? hospitals.get(row.hospitalId),
    }));
    return {
      childId,
      names: distinct(theirs, 'name'),
      birthDate: distinct(theirs, 'birthDate')[0] ?? null,
      places: distinct(places, 'name'),
      cases: records.cases.filter(isTheirs).length,
      bookings: records.bookings.filter(isTheirs).length,
      formerRecords: records.formers.filter(isTheirs).length,
    };
  });
}

export async function toPlan(context: Context, found: Found): Promise<ErasurePlan> {
  const { ids, cases, lookalikes, bookings, coupons } = found;
  const children = await describeFound(context, found);
  return {
    children: children.sort((one, other) => ids.indexOf(one.childId) - ids.indexOf(other.childId)),
    cases: cases.toSorted((one, other) => one.year - other.year).map(toPlanned),
    lookalikes: lookalikes.cases.map(toPlanned),
    lookalikeChildren: await describeFound(context, lookalikes),
    bookings: bookings.length,
    coupons: coupons.length,
    signUps: (await signUpsOf(context, sightings(found))).length,
  };
}

// What the child's cases no longer say: corrected names and numbers, transfers and deleted cases.
import { and, inArray, or } from 'drizzle-orm';
import { columnOf, hasId } from '../../../engine/server/database/tables';
import { readAll, scopeOf, unrestricted, type Context } from '../../../engine/server/gateway';
import { appoint } from '../../../resources/appoint';
import { caseResource } from '../../../resources/case';
import { delivery } from '../../../resources/delivery';
import { model } from '../../../resources/model';
import { caseColumn, withName } from '../../visits/server/caseQueries';
import { valuesOf, type Child } from './child';
import { deletedIds } from './deleted';
import { entriesAbout, formerValues } from './trail';

/** Each list has the present values too. */
export interface Past {
  readonly caseIds: number[];
  readonly bookingIds: number[];
  /** What to look for in other people's texts. */
  readonly words: string[];
  /** Those in the admin's scope. */
  readonly modelIds: number[];
  readonly schoolIds: number[];
  readonly hospitalIds: number[];
}

type Remembered = 'name' | 'gender' | 'birthDate' | 'modelId' | 'schoolId' | 'hospitalId';
type EverHeld = (name: Remembered) => unknown[];

/** Every value that a field has had, in the present cases and in the deleted ones `gone`. */
async function everHeld(context: Context, { cases }: Child, gone: number[]): Promise<EverHeld> {
  const entries = await entriesAbout(context, caseResource, [...valuesOf(cases, 'id'), ...gone]);
  return (name) => [...new Set([...valuesOf(cases, name), ...formerValues(entries, name)])];
}

function namesOf({ bookings }: Child, held: EverHeld): string[] {
  return [...held('name').map(String), ...valuesOf(bookings, 'name')];
}

/**
 * As after an import was undone. The log has no numbers, so this goes by name, gender and birth date.
 * An earlier name together with an earlier date is another child's, entered here by mistake.
 */
async function deletedCases(
  context: Context,
  child: Child,
  goneModels: number[],
): Promise<number[]> {
  const held = await everHeld(context, child, []);
  return deletedIds(
    context,
    caseResource,
    and(
      withName(namesOf(child, held)),
      inArray(caseColumn('gender'), held('gender')),
      inArray(caseColumn('birthDate'), held('birthDate')),
      or(
        withName(valuesOf(child.cases, 'name')),
        inArray(caseColumn('birthDate'), valuesOf(child.cases, 'birthDate')),
      ),
      or(scopeOf(caseResource, context.principal), hasId(caseResource, goneModels, 'modelId')),
    ),
  );
}

/** The log has no phone to tell namesakes apart, so this keeps to the hospitals that saw the child. */
function deletedBookings(context: Context, child: Child, names: string[]): Promise<number[]> {
  return deletedIds(
    context,
    appoint,
    and(
      inArray(columnOf(appoint, 'name'), names),
      hasId(appoint, valuesOf(child.cases, 'hospitalId'), 'hospitalId'),
      scopeOf(appoint, context.principal),
    ),
  );
}

/** Call it before anything is blanked. */
export async function pastOf(context: Context, child: Child): Promise<Past> {
  const { cases, bookings } = child;
  const goneModels = await deletedIds(context, model, scopeOf(model, context.principal));
  const gone = await deletedCases(context, child, goneModels);
  const held = await everHeld(context, child, gone);
  const caseIds = [...valuesOf(cases, 'id'), ...gone];
  const names = namesOf(child, held);
  // The log keeps no earlier phone, but a message that went to one does.
  const sent = await readAll(unrestricted(context), delivery, hasId(delivery, caseIds, 'caseId'));
  const phones = [
    ...valuesOf([...cases, ...bookings], 'guardianPhone'),
    ...valuesOf(sent, 'phone'),
  ];
  const modelIds = held('modelId').map(Number);
  return {
    caseIds,
    bookingIds: [...valuesOf(bookings, 'id'), ...(await deletedBookings(context, child, names))],
    // One character alone would be found everywhere.
    words: [...new Set([...names, ...valuesOf(cases, 'idCard'), ...phones])].filter(
      (word) => word.length > 1,
    ),
    modelIds: [
      ...valuesOf(await readAll(context, model, hasId(model, modelIds)), 'id'),
      ...modelIds.filter((id) => goneModels.includes(id)),
    ],
    schoolIds: held('schoolId').map(Number),
    hospitalIds: held('hospitalId').map(Number),
  };
}

// Erases what guardians and teachers have said of a child.
import { and, inArray, isNull, or } from 'drizzle-orm';
import { idsOf } from '@/config';
import { isNearName, type Sighting } from '@/dental/matching';
import { columnOf, hasId } from '@/engine/server/database';
import {
  readableScope,
  readAll,
  removeMany,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { isSameName, lastFourDigits } from '@/features/families/server';
import { caseResource } from '@/resources/case';
import { consentResponse } from '@/resources/consentResponse';
import type { ConsentResponse } from '../calls';
import { lockResponses, release } from './cases';

interface Erasing {
  /** The child's to the last, whether or not they still exist. */
  readonly caseIds: readonly number[];
  /** Theirs once, and now another child's. */
  readonly handedOverIds: readonly number[];
  readonly records: readonly Sighting[];
}

/** An unlinked response is the child's if enough of its name, class and proof are. */
function isAbout(response: ConsentResponse, record: Sighting): boolean {
  const inModel = response.modelId === record.modelId;
  const inClass =
    inModel && response.grade === record.grade && response.className === record.className;
  const isProven =
    (response.birthDate !== null && response.birthDate === record.birthDate) ||
    (response.phoneDigits !== null &&
      response.phoneDigits === lastFourDigits(record.guardianPhone ?? ''));
  if (isSameName(response.name, record.name)) {
    return inClass || isProven;
  }
  const isNear = isNearName(response.name, record.name);
  // Any other mismatch means that the name is a classmate's own.
  return (
    response.mismatch === 'name' &&
    inModel &&
    [inClass, isNear, isProven].filter(Boolean).length > 1
  );
}

/** Deletes a child's responses with their signatures, linked or not, and gives their ids. */
export async function eraseResponses(context: Context, erasing: Erasing): Promise<number[]> {
  const system = unrestricted(context);
  const { caseIds, handedOverIds, records } = erasing;
  const loose = await readAll(
    system,
    consentResponse,
    and(
      isNull(columnOf(consentResponse, 'caseId')),
      or(
        readableScope(consentResponse, context.principal),
        inArray(columnOf(consentResponse, 'formerCaseId'), [...caseIds]),
      ),
    ),
  );
  const living = idsOf(await readAll(system, caseResource, hasId(caseResource, caseIds)));
  const wasTheirs = ({ formerCaseId: id, name }: ConsentResponse): boolean =>
    id !== null &&
    ((caseIds.includes(id) && !living.includes(id)) ||
      ([...caseIds, ...handedOverIds].includes(id) &&
        records.some((record) => isNearName(name, record.name))));
  const theirs = loose.filter(
    (one) => wasTheirs(one) || records.some((each) => isAbout(one, each)),
  );
  const linked = await lockResponses(system, caseIds);
  await release(system, linked);
  const ids = idsOf([...linked, ...theirs]);
  await removeMany(system, consentResponse, hasId(consentResponse, ids));
  return ids;
}

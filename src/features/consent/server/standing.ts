// Works out a case's consent from the responses that count. One no outweighs any yes until staff
// settle it, so a dispute needs no state on the case, and every rule about a refusal holds for it.
import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { idsOf, pick, Role, today, type Label } from '@/config';
import { isDeclined, isErased } from '@/dental/case';
import { Programme } from '@/dental/form';
import { treatmentDays } from '@/dental/sittings';
import type { Values } from '@/engine/core/resource';
import { columnOf, hasId } from '@/engine/server/database';
import {
  addMany,
  assign,
  read,
  readAll,
  readLocked,
  storePrepared,
  unrestricted,
  updateMany,
  type Context,
} from '@/engine/server/gateway';
import { Refusal } from '@/engine/server/refusal';
import { isSameName } from '@/features/families/server';
import { notify } from '@/features/notices/server';
import type { Case } from '@/features/visits/calls';
import { admin } from '@/resources/admin';
import { caseResource } from '@/resources/case';
import { consentResponse } from '@/resources/consentResponse';
import { model as models } from '@/resources/model';
import type { ConsentResponse, Decision } from '../calls';

const COUNTING = ['counted', 'disputed'];

export const isCounting: SQL = inArray(columnOf(consentResponse, 'status'), COUNTING);

export function counts({ status }: Pick<ConsentResponse, 'status'>): boolean {
  return COUNTING.includes(status);
}

export function agrees(response: Pick<ConsentResponse, 'treatment' | 'withdrawnAt'>): boolean {
  return response.treatment === 'given' && response.withdrawnAt === null;
}

/** Oldest first. The lock on a case guards its responses. */
export function countingFor(
  context: Context,
  caseIds: readonly number[],
): Promise<ConsentResponse[]> {
  const where = and(hasId(consentResponse, caseIds, 'caseId'), isCounting);
  return readAll(unrestricted(context), consentResponse, where, sql`id`);
}

export function setStatus(
  context: Context,
  responses: readonly ConsentResponse[],
  status: ConsentResponse['status'],
): Promise<void> {
  const others = responses.filter((one) => one.status !== status);
  return assign(context, consentResponse, others, { status }, 'update');
}

export async function lockCase(context: Context, id: number | null): Promise<Case | undefined> {
  const [row] = id
    ? await readLocked(unrestricted(context), caseResource, hasId(caseResource, [id]))
    : [];
  return row && !isErased(row) ? row : undefined;
}

/** Where a response of this case lies. */
export function placeOf(row: Case): Values {
  return { caseId: row.id, ...pick(row, 'modelId', 'grade', 'className', 'schoolType') };
}

/** Adds a response that counts and has no signature. */
export async function addUnsigned(system: Context, row: Case, values: Values): Promise<void> {
  await addMany(system, consentResponse, [
    { ...placeOf(row), name: row.name, status: 'counted', ...values },
  ]);
}

/** No notice names the child, so none needs erasing. */
async function tell(system: Context, row: Case, title: Label, filter: string): Promise<void> {
  const { name, hospitalId, doctorIds } = await read(system, models, row.modelId);
  const ofHospital = and(
    eq(columnOf(admin, 'role'), Role.hospitalAdmin),
    hasId(admin, [hospitalId], 'hospitalId'),
  );
  const admins = idsOf(await readAll(system, admin, ofHospital));
  await notify(system, [...admins, ...doctorIds], {
    title,
    body: [`“${name}”`, `“${name}”`],
    link: `${consentResponse.route}?modelId=${row.modelId}&${filter}`,
  });
}

/** Erasure cannot be undone, and four digits prove little, so an admin checks and carries it out. */
export function tellOfErasure(system: Context, row: Case): Promise<void> {
  const title: Label = [
    '有家长不同意保存孩子的信息，请核实后删除',
    "A guardian does not want a child's data kept. Check, then erase it",
  ];
  return tell(system, row, title, 'erasureAsked=true');
}

function spokenAt({ withdrawnAt, createdAt }: ConsentResponse): number {
  return Date.parse(withdrawnAt ?? createdAt);
}

/** A name is enough to take back a yes. A no gives way only through its own private link. */
function isTakenBack(one: ConsentResponse, all: readonly ConsentResponse[]): boolean {
  const isLaterOwn = (other: ConsentResponse): boolean =>
    other.relation === one.relation &&
    isSameName(other.guardianName ?? '', one.guardianName ?? '') &&
    (spokenAt(other) - spokenAt(one) || other.id - one.id) > 0;
  return one.source === 'phone' && agrees(one) && all.some(isLaterOwn);
}

function consentFrom(row: Case, responses: readonly ConsentResponse[]): Values {
  const [first] = responses;
  const [treatedOn] = treatmentDays(row);
  if (first && responses.every(agrees)) {
    const signedOn = today(new Date(first.createdAt));
    // Nobody was treated without consent, though a dispute has since overwritten its date.
    const consentDate = treatedOn && treatedOn < signedOn ? treatedOn : signedOn;
    return row.consent === 'given' ? {} : { consent: 'given', consentDate };
  }
  if (!first && !treatedOn) {
    return row.consent === 'unknown' ? {} : { consent: 'unknown', consentDate: null };
  }
  const wasGiven = row.consent === 'given' || responses.some(({ withdrawnAt }) => withdrawnAt);
  return isDeclined(row)
    ? {}
    : { consent: wasGiven ? 'withdrawn' : 'refused', consentDate: today() };
}

/** What is reported stays until a dentist takes it off, whatever becomes of the response. */
async function withReported(system: Context, row: Case, reported: string[]): Promise<Values> {
  const contraindications = [...new Set([...row.contraindications, ...reported])];
  const isNew = contraindications.length > row.contraindications.length && !row.fluorideApplied;
  return isNew && (await read(system, models, row.modelId)).type === Programme.fluoride
    ? { contraindications }
    : {};
}

/**
 * Before the exam nothing on a case follows from its consent, so the form's rules are not run. An
 * old case may break one of them, and its guardian's answer holds anyway.
 */
async function write(system: Context, before: Case, given: Values): Promise<void> {
  if (Object.keys(given).length > 0) {
    await system.db
      .transaction<unknown>((db) =>
        before.examDate
          ? updateMany({ ...system, db }, caseResource, [{ before, given }])
          : storePrepared({ ...system, db }, caseResource, [
              { before, values: { ...before, ...given } },
            ]),
      )
      .catch((error: unknown) =>
        error instanceof Refusal
          ? assign(system, caseResource, [before], given, 'update')
          : Promise.reject(error),
      );
  }
}

/** Brings a locked case into line with its responses. `known` are those that it has heard before. */
export async function recount(
  context: Context,
  row: Case,
  known: readonly ConsentResponse[],
): Promise<void> {
  const system = unrestricted(context);
  const all = await countingFor(system, [row.id]);
  const takenBack = all.filter((one) => isTakenBack(one, all));
  const standing = all.filter((one) => !takenBack.includes(one));
  const isDisputed = standing.some(agrees) && !standing.every(agrees);
  await setStatus(system, takenBack, 'replaced');
  await setStatus(system, standing, isDisputed ? 'disputed' : 'counted');
  const fresh = all.filter(({ id }) => !idsOf(known).includes(id));
  const reported = fresh.flatMap(({ contraindications }) => contraindications);
  await write(system, row, {
    ...consentFrom(row, standing),
    ...(await withReported(system, row, reported)),
  });
  if (isDisputed && !known.some(({ status }) => status === 'disputed')) {
    const title: Label = [
      '有儿童的家长回执意见不一致，核实前不能操作',
      "A child's consent responses disagree. No treatment until this is settled",
    ];
    await tell(system, row, title, 'status=disputed');
  }
  const isAsking = ({ erasureAsked }: ConsentResponse): boolean => erasureAsked;
  if (fresh.some(isAsking) && !known.some(isAsking)) {
    await tellOfErasure(system, row);
  }
}

/** What the case says that none of its responses does: it came from a sheet, a roster or a first visit. */
function enteredByStaff(row: Case, known: readonly ConsentResponse[]): Decision | undefined {
  if (isDeclined(row)) {
    return known.every(agrees) ? 'refused' : undefined;
  }
  return row.consent === 'given' && !known.some(agrees) ? 'given' : undefined;
}

/**
 * Runs a change to the responses of a locked case, or of none, and recounts. An answer that staff
 * entered first becomes a response, so that the change can disagree with it.
 */
export async function changingResponses<Result>(
  context: Context,
  row: Case | undefined,
  change: (known: readonly ConsentResponse[]) => Promise<Result>,
): Promise<Result> {
  if (!row) {
    return change([]);
  }
  const known = await countingFor(context, [row.id]);
  const treatment = enteredByStaff(row, known);
  if (treatment) {
    await addUnsigned(unrestricted(context), row, { source: 'staff', treatment });
  }
  const result = await change(known);
  await recount(context, row, known);
  return result;
}

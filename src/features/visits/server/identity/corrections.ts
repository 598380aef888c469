// What follows when a case's identity is edited or the case is deleted.
import { and, not, sql, type SQL } from 'drizzle-orm';
import { groupedBy, idsOf, pick } from '@/config';
import { birthDateInId, genderInId } from '@/dental/child';
import { IDENTIFYING, numbersAgree, type Identity } from '@/dental/matching';
import type { Values } from '@/engine/core/resource';
import { hasId, idArray, tableOf } from '@/engine/server/database';
import {
  readLocked,
  unrestricted,
  updateMany,
  type Context,
  type RowChange,
} from '@/engine/server/gateway';
import { caseResource } from '@/resources/case';
import type { Case } from '../../calls';
import { notErased } from '../caseQueries';
import { unlinkForeignRevisits } from '../roundLinks';
import { describeChildren, joinChildren, rememberFormer, shareRound } from './children';

type Change = RowChange<typeof caseResource>;
type Edit = Required<Change>;

function changesIdentity(before: Identity, after: Identity): boolean {
  return IDENTIFYING.some((name) => before[name] !== after[name]);
}

/** A case that is given a number turns out to be of the child who has that number and name. Gives whether any did. */
async function joinByNumber(system: Context, edits: readonly Edit[]): Promise<boolean> {
  const ids = edits.flatMap(({ before, after }) =>
    numbersAgree(before, after) && before.name === after.name ? [] : after.id,
  );
  const pairs = (...columns: string[]): SQL => sql`
    select one.child_id as "fromId", other.child_id as "intoId"
    from ${tableOf(caseResource)} as one
    join ${tableOf(caseResource)} as other using (edition, name, ${sql.raw(columns.join())})
    where one.id = any(${idArray(ids)}) and other.child_id <> one.child_id
      and not exists (select from ${tableOf(caseResource)} where child_id = one.child_id and id_card <> one.id_card)`;
  const { rows } = await system.db.execute<{ fromId: number; intoId: number }>(
    sql`${pairs('id_card')} union ${pairs('document_type', 'document_number')} order by 1 desc, 2`,
  );
  const emptied = new Set<number>();
  for (const { fromId, intoId } of rows) {
    // Children who share a round wait among the likely duplicates, for an admin to choose a case.
    if (
      !emptied.has(fromId) &&
      !emptied.has(intoId) &&
      !(await shareRound(system, fromId, intoId))
    ) {
      await joinChildren(system, fromId, intoId);
      emptied.add(fromId);
    }
  }
  return emptied.size > 0;
}

/** What another case of the child takes from a correction: the name, and what it had wrong or lacked. */
function correctionFor(other: Case, { before, after }: Edit): Values {
  const takes = (name: keyof Identity): boolean =>
    before[name] !== after[name] &&
    (name === 'name' || other[name] === before[name] || other[name] === null);
  const idCard = takes('idCard') ? after.idCard : other.idCard;
  return {
    ...pick(after, ...IDENTIFYING.filter(takes)),
    ...(takes('documentNumber') ? pick(after, 'documentType') : pick(other, 'documentType')),
    ...(idCard && { gender: genderInId(idCard), birthDate: birthDateInId(idCard) }),
  };
}

/** Whether a case of the same round has the number, so that this one cannot take it. */
async function numberIsTaken({ db }: Context, row: Case, idCard: unknown): Promise<boolean> {
  const { modelTypeId, year, yearType, edition } = row;
  const holders = sql`(model_type_id, year, year_type, edition, id_card)
    = (${modelTypeId}, ${year}, ${yearType}, ${edition}, ${idCard})`;
  return Boolean(idCard) && (await db.$count(tableOf(caseResource), holders)) > 0;
}

/** Another hospital's cases stay as they are: it answers for its own records. Gives whether any case changed. */
async function passOn(system: Context, edits: readonly Edit[]): Promise<boolean> {
  const edited = edits.map(({ after }) => after);
  const childIds = edited.map(({ childId }) => childId);
  const hospitalIds = edited.map(({ hospitalId }) => hospitalId);
  const others = await readLocked(
    system,
    caseResource,
    and(
      hasId(caseResource, childIds, 'childId'),
      hasId(caseResource, hospitalIds, 'hospitalId'),
      not(hasId(caseResource, idsOf(edited))),
      notErased,
    ),
  );
  const editOf = groupedBy(edits, ({ after }) => `${after.childId} ${after.hospitalId}`);
  const changes = [];
  for (const before of others) {
    const [edit] = editOf.get(`${before.childId} ${before.hospitalId}`) ?? [];
    const given = edit ? correctionFor(before, edit) : {};
    if (await numberIsTaken(system, before, given.idCard)) {
      delete given.idCard;
    }
    if (changesIdentity(before, { ...before, ...given })) {
      changes.push({ before, given });
    }
  }
  if (changes.length > 0) {
    await updateMany(system, caseResource, changes);
  }
  return changes.length > 0;
}

/** A revisit is of the same mouth as its first visit, so it becomes the other child too. */
async function takeRevisitAlong(system: Context, { after }: Edit): Promise<void> {
  await unlinkForeignRevisits(system, after);
  const given = pick(after, ...IDENTIFYING, 'childId', 'grade', 'className');
  const ofFirst = and(hasId(caseResource, [after.id], 'firstCaseId'), notErased);
  for (const before of await readLocked(system, caseResource, ofFirst)) {
    await updateMany(system, caseResource, [{ before, given }]);
  }
}

export async function followIdentities(
  context: Context,
  changes: readonly Change[],
): Promise<{ changedAgain?: true }> {
  const system = unrestricted(context);
  const lost = changes.filter(({ before, after }) =>
    after ? changesIdentity(before, after) || before.modelId !== after.modelId : !before.erasedAt,
  );
  await rememberFormer(
    system,
    lost.map(({ before, after }) => ({
      ...before,
      caseId: before.id,
      gone: after?.childId !== before.childId,
    })),
  );
  const edits = lost.filter(
    (change): change is Edit => !!change.after && changesIdentity(change.before, change.after),
  );
  const corrections = edits.filter(({ before, after }) => before.childId === after.childId);
  for (const edit of edits.filter(({ before, after }) => before.childId !== after.childId)) {
    await takeRevisitAlong(system, edit);
  }
  if (corrections.length === 0) {
    return {};
  }
  const rows = corrections.map(({ after }) => after);
  await describeChildren(system, rows);
  const passed = await passOn(system, corrections);
  const joined = await joinByNumber(system, corrections);
  return passed || joined ? { changedAgain: true } : {};
}

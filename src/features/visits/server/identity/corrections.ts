// What follows when a case's identity is edited or the case is deleted.
import { and, not, sql, type SQL } from 'drizzle-orm';
import { groupedBy, idsOf, pick } from '@/config';
import { birthDateInId, genderInId } from '@/dental/child';
import { IDENTIFYING, numbersAgree, type Identity } from '@/dental/matching';
import type { Values } from '@/engine/core/resource';
import { columnsNamed, hasId, idArray, tableOf } from '@/engine/server/database';
import {
  readLocked,
  unrestricted,
  updateMany,
  type Context,
  type RowChange,
} from '@/engine/server/gateway';
import { caseResource } from '@/resources/case';
import type { Case } from '../../calls';
import { caseColumn, notErased } from '../caseQueries';
import { unlinkForeignRevisits } from '../roundLinks';
import { describeChildren, joinEach, rememberFormer } from './children';

type Change = RowChange<typeof caseResource>;
type Edit = Required<Change>;

function changesIdentity(before: Identity, after: Identity): boolean {
  return IDENTIFYING.some((name) => before[name] !== after[name]);
}

const ROUND = ['modelTypeId', 'year', 'yearType', 'edition'] as const;

function roundOf(row: Values): string {
  return ROUND.map((name) => row[name]).join();
}

/** The rounds of the cases that meet the condition, by their value of one field. */
async function roundsBy(
  { db }: Context,
  name: string,
  where: SQL,
): Promise<Map<unknown, string[]>> {
  const rows = await db
    .select(columnsNamed(caseResource, [name, ...ROUND]))
    .from(tableOf(caseResource))
    .where(where);
  return new Map(
    [...groupedBy(rows, (row) => row[name])].map(([key, its]) => [key, its.map(roundOf)]),
  );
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
  if (rows.length === 0) {
    return false;
  }
  const childIds = rows.flatMap(({ fromId, intoId }) => [fromId, intoId]);
  const rounds = await roundsBy(system, 'childId', hasId(caseResource, childIds, 'childId'));
  const into = new Map<number, number>();
  for (const { fromId, intoId } of rows) {
    const [ours = [], theirs = []] = [rounds.get(fromId), rounds.get(intoId)];
    // Children who share a round wait among the likely duplicates, for an admin to choose a case.
    if (!into.has(fromId) && !into.has(intoId) && !ours.some((one) => theirs.includes(one))) {
      into.set(fromId, intoId);
      theirs.push(...ours);
    }
  }
  const last = (id: number): number => (into.has(id) ? last(into.get(id) ?? 0) : id);
  if (into.size > 0) {
    await joinEach(system, new Map([...into.keys()].map((id) => [id, last(id)])));
  }
  return into.size > 0;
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
  const offered = others.map((before) => {
    const [edit] = editOf.get(`${before.childId} ${before.hospitalId}`) ?? [];
    return { before, given: edit ? correctionFor(before, edit) : {} };
  });
  const numbers = offered.flatMap(({ given }) => given.idCard ?? []);
  const holding = sql`${caseColumn('idCard')} = any(${sql.param(numbers)}::text[])`;
  const taken = numbers.length > 0 ? await roundsBy(system, 'idCard', holding) : undefined;
  for (const { before, given } of offered) {
    // A round has each number once.
    if (taken?.get(given.idCard)?.includes(roundOf(before))) {
      delete given.idCard;
    }
  }
  const changes = offered.filter(({ before, given }) =>
    changesIdentity(before, { ...before, ...given }),
  );
  await updateMany(system, caseResource, changes);
  return changes.length > 0;
}

/** A revisit is of the same mouth as its first visit, so it becomes the other child too. */
async function takeRevisitsAlong(system: Context, firsts: readonly Case[]): Promise<void> {
  if (firsts.length === 0) {
    return;
  }
  await unlinkForeignRevisits(system, firsts);
  const details = new Map<unknown, Values>(
    firsts.map((row) => [row.id, pick(row, ...IDENTIFYING, 'childId', 'grade', 'className')]),
  );
  const ofFirsts = and(hasId(caseResource, idsOf(firsts), 'firstCaseId'), notErased);
  const revisits = await readLocked(system, caseResource, ofFirsts);
  const edits = revisits.map((before) => ({
    before,
    given: details.get(before.firstCaseId) ?? {},
  }));
  await updateMany(system, caseResource, edits);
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
  await takeRevisitsAlong(
    system,
    edits.flatMap(({ before, after }) => (before.childId === after.childId ? [] : after)),
  );
  if (corrections.length === 0) {
    return {};
  }
  const rows = corrections.map(({ after }) => after);
  await describeChildren(system, rows);
  const passed = await passOn(system, corrections);
  const joined = await joinByNumber(system, corrections);
  return passed || joined ? { changedAgain: true } : {};
}

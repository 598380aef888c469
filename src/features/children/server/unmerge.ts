// Gives each of two merged children their own records again.
import { and, eq, gt, inArray, not, notInArray, or } from 'drizzle-orm';
import { idsOf, pick, type Label } from '@/config';
import { FollowUp } from '@/dental/case';
import { IDENTIFYING } from '@/dental/matching';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import {
  act,
  assign,
  read,
  readAll,
  readLocked,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { decideAbout, findMarked, type DecisionKind } from '@/engine/server/ledger';
import { Code, Refusal } from '@/engine/server/refusal';
import { returnResponses } from '@/features/consent/server';
import { reportLink, revokeLinks } from '@/features/families/server';
import {
  caseColumn,
  describeChildren,
  formerIdentity,
  notErased,
  takeTurnToMatch,
  toSighting,
} from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { merge } from '@/resources/merge';
import { model } from '@/resources/model';
import type { Merge } from '../calls';
import { lockHoldings, type Holdings, type Pair, type Parted } from './holdings';
import { creditedModels, roundKey } from './plan';
import { bringBackCase, reattach } from './setAside';
import { mergeUndoing, type Stored, type Undoing } from './tables';

const IMPOSSIBLE = {
  laterMerge: [
    '该儿童此后又有一次合并，请先撤销那一次',
    'The child has been in another merge since. Undo that one first',
  ],
  erased: ['该儿童的身份信息已删除', "The child's identity has been erased"],
  beyondScope: [
    '要恢复的个案不在您的管理范围内',
    'A case that would come back is outside your scope',
  ],
  twice: [
    '其中一名儿童此后在同一轮又有了个案，恢复后会计两次。请先删除后加的个案',
    'One child has since got another case in the same round, and would count twice. Delete the later case first',
  ],
  numberTaken: [
    '要恢复的身份证号已登记在同一轮的另一份个案上。请先更正或删除那份个案',
    'An ID number that would come back is on another case of the same round. Correct or delete that case first',
  ],
} as const satisfies Record<string, Label>;

function refuseIf(condition: boolean, [zh, en]: Label): void {
  if (condition) {
    throw new Refusal(Code.conflict, [`不能撤销合并：${zh}`, `The merge cannot be undone. ${en}`]);
  }
}

/** The staying child may since have been joined to a third by their number, who then holds all. */
async function pairOf(system: Context, { id, childId, mergedId }: Merge): Promise<Pair> {
  const chain = [await read(system, child, childId)];
  for (let next = chain[0]?.mergedIntoId; next; next = chain[0]?.mergedIntoId) {
    chain.unshift(await read(system, child, next));
  }
  const later = and(
    gt(columnOf(merge, 'id'), id),
    eq(columnOf(merge, 'status'), 'merged'),
    or(hasId(merge, idsOf(chain), 'childId'), hasId(merge, idsOf(chain), 'mergedId')),
  );
  refuseIf((await system.db.$count(tableOf(merge), later)) > 0, IMPOSSIBLE.laterMerge);
  refuseIf(Boolean(chain[0]?.erasedAt), IMPOSSIBLE.erased);
  return { stayingId: chain[0]?.id ?? childId, mergedId };
}

async function refuseClashes(context: Context, { cases, returning }: Holdings): Promise<void> {
  const { db } = context;
  const all = [...cases, ...returning];
  const models = hasId(
    model,
    returning.flatMap(({ row }) => creditedModels(row)),
  );
  const inScope = await readAll(context, model, models);
  refuseIf(inScope.length < (await db.$count(tableOf(model), models)), IMPOSSIBLE.beyondScope);
  const places = all.map(({ row, childId }) => `${childId} ${roundKey(row)}`);
  refuseIf(new Set(places).size < all.length, IMPOSSIBLE.twice);
  const numbered = all.filter(({ identity }) => identity.idCard);
  const numbers = numbered.map(({ row, identity }) => `${identity.idCard} ${roundKey(row)}`);
  refuseIf(new Set(numbers).size < numbered.length, IMPOSSIBLE.numberTaken);
  for (const { row, identity } of numbered) {
    const keys = ['edition', 'modelTypeId', 'year', 'yearType'] as const;
    const holders = and(
      ...keys.map((key) => eq(caseColumn(key), row[key])),
      eq(caseColumn('idCard'), identity.idCard),
      not(hasId(caseResource, idsOf(all.map((each) => each.row)))),
    );
    refuseIf((await db.$count(tableOf(caseResource), holders)) > 0, IMPOSSIBLE.numberTaken);
  }
}

function givesBack({ row, identity }: Parted): boolean {
  return IDENTIFYING.some((name) => row[name] !== identity[name]);
}

/** An edit would pass the values on again, so they are set directly, under a new version. */
async function partCases(system: Context, { cases }: Holdings): Promise<void> {
  for (const parted of cases) {
    const { row, identity, childId } = parted;
    const values = { childId, ...(givesBack(parted) && { ...identity, version: row.version + 1 }) };
    if (childId !== row.childId || givesBack(parted)) {
      await assign(system, caseResource, [row], values, 'undo');
    }
  }
  // The merge may have linked one child's fluoride revisit to the other's first visit.
  for (const { row, childId } of cases) {
    const first = cases.find((each) => each.row.id === row.firstCaseId);
    if (first && first.childId !== childId) {
      await assign(system, caseResource, [row], { firstCaseId: null }, 'followUp');
      await assign(system, caseResource, [first.row], { followUp: FollowUp.none }, 'followUp');
    }
  }
}

/** A revisit is linked to its child's first visit as any that is keyed in late. */
async function bringBack(
  system: Context,
  { returning }: Holdings,
  undoing: Undoing,
): Promise<void> {
  for (const { row, childId } of returning) {
    const stored = undoing.setAside.cases.find(({ id }) => id === row.id) as Stored;
    const unlinked = { child_id: childId, first_case_id: null, follow_up: FollowUp.none };
    await bringBackCase(system, { ...stored, ...unlinked });
  }
}

async function partRest(system: Context, holdings: Holdings, mergedId: number): Promise<void> {
  const { db } = system;
  const rowsOfMerged = <Row>(owned: readonly { row: Row; childId: number }[]): Row[] =>
    owned.flatMap(({ row, childId }) => (childId === mergedId ? [row] : []));
  await assign(system, appoint, rowsOfMerged(holdings.bookings), { childId: mergedId }, 'undo');
  const strays = holdings.formers.flatMap(({ row, stray }) => (stray ? row.id : []));
  await db.delete(formerIdentity).where(inArray(formerIdentity.id, strays));
  await db
    .update(formerIdentity)
    .set({ childId: mergedId })
    .where(inArray(formerIdentity.id, idsOf(rowsOfMerged(holdings.formers))));
}

/**
 * Revokes each link that the other child's parents may hold: one made since the merge for a case
 * that stood for both children, and any of a case that has borne the other's name or phone.
 */
async function partLinks(system: Context, holdings: Holdings, undoing: Undoing): Promise<void> {
  const { db } = system;
  const { winnerIds, links, staying, merged } = undoing;
  const earlier = [...staying.caseIds, ...merged.caseIds];
  const ids = holdings.cases.map(({ row }) => row.id);
  const forBoth = ids.filter((id) => winnerIds.includes(id) || !earlier.includes(id));
  const mixed = holdings.cases.filter(givesBack).map(({ row }) => row.id);
  const isNew = notInArray(
    reportLink.token,
    links.map(({ token }) => token),
  );
  await revokeLinks(
    system,
    or(and(inArray(reportLink.caseId, forBoth), isNew), inArray(reportLink.caseId, mixed)),
  );
  for (const link of links.filter(({ caseId }) => !winnerIds.includes(caseId))) {
    await db.insert(reportLink).values(link);
  }
}

/** A child's details must be those of one of their own records. */
async function describeAgain(system: Context, childId: number): Promise<void> {
  const details = ['name', 'gender', 'birthDate'] as const;
  const now = await read(system, child, childId);
  const records = [
    ...(await readAll(
      system,
      caseResource,
      and(hasId(caseResource, [childId], 'childId'), notErased),
    )),
    ...(await readAll(system, appoint, hasId(appoint, [childId], 'childId'))),
  ].map(toSighting);
  const [latest] = records;
  if (latest && !records.some((row) => details.every((name) => row[name] === now[name]))) {
    await describeChildren(system, [{ ...pick(latest, ...details), childId }]);
  }
}

export async function unmerge(context: Context, row: Merge): Promise<void> {
  const system = unrestricted(context);
  await takeTurnToMatch(context, row.edition);
  const pair = await pairOf(system, row);
  const [kept] = await system.db
    .delete(mergeUndoing)
    .where(eq(mergeUndoing.mergeId, row.id))
    .returning();
  if (!kept) {
    throw new Error(`Nothing is kept of merge ${row.id}.`);
  }
  const { undoing } = kept;
  const holdings = await lockHoldings(system, pair, undoing);
  await refuseClashes(context, holdings);
  const emptied = await readLocked(system, child, hasId(child, [row.mergedId]));
  await assign(system, child, emptied, { mergedIntoId: null }, 'undo');
  await decideAbout(system.db, undoneMerges, merge, [row.id]);
  await partCases(system, holdings);
  await bringBack(system, holdings, undoing);
  await reattach(system, row.id, undoing.setAside);
  await returnResponses(system, idsOf(undoing.setAside.cases));
  await partRest(system, holdings, row.mergedId);
  await partLinks(system, holdings, undoing);
  await describeAgain(system, pair.stayingId);
  await describeAgain(system, pair.mergedId);
}

/** Or a restore would give two children one record again, and erase both with the one. */
export const undoneMerges: DecisionKind = {
  name: 'unmerge',
  summary: 'Merges undone again',
  async replay(system, { subject }) {
    const ids = await findMarked(system.db, merge, [subject]);
    const [row] = await readAll(system, merge, hasId(merge, ids));
    return row?.status === 'merged' && Boolean(await act(system, merge, row.id, 'undo'));
  },
};

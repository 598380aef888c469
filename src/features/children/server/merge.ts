// Makes two children one, and keeps all that it takes to part them again.
import { and, eq, inArray, max } from 'drizzle-orm';
import { idsOf, joinWithCommas, Role, type Label } from '@/config';
import { roundLabel } from '@/dental/form';
import { isId } from '@/engine/core/parse';
import type { Values } from '@/engine/core/resource';
import { columnOf, hasId, insertRows, tableOf } from '@/engine/server/database';
import {
  inTransaction,
  lockRows,
  read,
  readAll,
  record,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal, refuseProblems, refuseUnknown } from '@/engine/server/refusal';
import { mergeResponses } from '@/features/consent/server';
import { reportLink } from '@/features/families/server';
import { notify } from '@/features/notices/server';
import type { Case } from '@/features/visits/calls';
import {
  describeChildren,
  formerIdentity,
  joinChildren,
  takeTurnToMatch,
} from '@/features/visits/server';
import { admin } from '@/resources/admin';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { merge } from '@/resources/merge';
import type { Merge, MergeQuestion, SharedRound } from '../calls';
import { inherit } from './inherit';
import { planMerge, type Plan } from './plan';
import { setAside } from './setAside';
import { mergeUndoing, type Belongings } from './tables';

function refuseDrop(problem: Label, code?: Code): void {
  refuseProblems({ drop: problem }, {}, code);
}

function askWhichCase(rounds: readonly SharedRound[], open: readonly SharedRound[]): Refusal {
  const [zh, en] = joinWithCommas(open.map(roundLabel));
  const question: MergeQuestion = { kind: 'whichCase', rounds };
  const reason: Label = [
    `两名儿童在同一轮各有一份个案（${zh}），合并后只能保留一份。保留哪一份？`,
    `Both children have a case in one round (${en}), and only one can stay. Which?`,
  ];
  return new Refusal(Code.conflict, reason, { problems: { drop: reason }, question });
}

/** The cases that go: one of each shared round, and the sealant revisits of those. */
function droppedIds({ rounds }: Plan, drop: readonly number[]): number[] {
  const rivals = rounds.flatMap((round) => round.rivals);
  const goes = ({ own }: (typeof rivals)[number], ids = drop): boolean =>
    own !== null && ids.includes(own.caseId);
  const going = rivals.filter((rival) => goes(rival));
  if (going.length < new Set(drop).size) {
    refuseDrop([
      '只能去掉两人同在一轮的个案',
      'Only a case in a round that both children have can go',
    ]);
  }
  const open = rounds.filter((round) => !round.rivals.some((rival) => goes(rival)));
  if (open.length > 0) {
    throw askWhichCase(rounds, open);
  }
  for (const { mustStay } of going) {
    if (mustStay) {
      const [zh, en] = mustStay;
      throw new Refusal(Code.conflict, [`${zh}，必须保留`, `${en}, so it must stay`]);
    }
  }
  const ids = [...new Set([...drop, ...going.flatMap(({ revisitId }) => revisitId ?? [])])];
  if (rounds.some((round) => round.rivals.every((rival) => goes(rival, ids)))) {
    refuseDrop([
      '每一轮须保留一份个案；封闭复查须与它的初诊一同保留或去掉',
      'One case of each round must stay, and a sealant revisit stays or goes with its first visit',
    ]);
  }
  return ids;
}

async function belongingsOf(system: Context, childId: number): Promise<Belongings> {
  const formers = await system.db
    .select({ id: formerIdentity.id })
    .from(formerIdentity)
    .where(eq(formerIdentity.childId, childId));
  return {
    caseIds: await lockRows(system, caseResource, hasId(caseResource, [childId], 'childId')),
    bookingIds: await lockRows(system, appoint, hasId(appoint, [childId], 'childId')),
    formerIds: idsOf(formers),
  };
}

/** The hospital that knows both children, and so may see the merge. */
async function hospitalOfBoth(context: Context, { children }: Plan): Promise<number | null> {
  const ids = idsOf(children);
  const records = [
    ...(await readAll(context, caseResource, hasId(caseResource, ids, 'childId'))),
    ...(await readAll(context, appoint, hasId(appoint, ids, 'childId'))),
  ];
  const shared = records.find((one) =>
    records.some((other) => other.hospitalId === one.hospitalId && other.childId !== one.childId),
  );
  return shared?.hospitalId ?? null;
}

async function addMerge(context: Context, plan: Plan, dropped: number): Promise<number> {
  const { name: author, viewer } = context.principal;
  const [staying, merged] = plan.children;
  const values = {
    name: staying.name,
    mergedName: merged.name,
    dropped,
    status: 'merged',
    childId: staying.id,
    mergedId: merged.id,
    hospitalId: await hospitalOfBoth(context, plan),
    regionCode: viewer?.hospitalId ? null : (viewer?.territory ?? null),
    edition: staying.edition,
  };
  const preset = { createdBy: author, updatedBy: author };
  const [id = 0] = await insertRows(context.db, tableOf(merge), [values], preset);
  await record(context, merge, 'create', [{ rowId: id, after: values }]);
  return id;
}

/** A hospital learns of it when an area admin takes a case out of its counts. */
async function tellHospitals(context: Context, dropped: readonly Case[]): Promise<void> {
  const { name, viewer } = context.principal;
  const system = unrestricted(context);
  for (const row of dropped.filter(({ hospitalId }) => hospitalId !== viewer?.hospitalId)) {
    const ofHospital = and(
      eq(columnOf(admin, 'role'), Role.hospitalAdmin),
      hasId(admin, [row.hospitalId], 'hospitalId'),
    );
    const modelName = String(row.names.modelId);
    await notify(system, idsOf(await readAll(system, admin, ofHospital)), {
      title: ['一份重复的个案已被合并', 'A duplicate case was merged away'],
      body: [
        `${name}合并了两份儿童档案，“${modelName}”因此少了一份个案。如有异议，可请其撤销合并。`,
        `${name} merged two children, so “${modelName}” has one case fewer. If that is wrong, ask them to undo it.`,
      ],
    });
  }
}

/** A case beyond the admin's scope stays as it is, and those responses wait to be linked. */
async function passResponsesOn(context: Context, plan: Plan, dropped: number[]): Promise<void> {
  for (const [one, other] of plan.contests) {
    const [stays, goes] = dropped.includes(one.id) ? [other, one] : [one, other];
    for (const { id } of await readAll(context, caseResource, hasId(caseResource, [stays.id]))) {
      await mergeResponses(unrestricted(context), goes.id, id);
    }
  }
}

function parseDrop(given: Values): number[] {
  refuseUnknown(given, ['drop']);
  const drop = given.drop ?? [];
  if (!Array.isArray(drop) || !drop.every(isId)) {
    refuseDrop(['须为个案编号的列表', 'Must be a list of case ids']);
  }
  return drop as number[];
}

export function mergeChildren(
  outer: Context,
  id: number,
  otherId: number,
  given: Values,
): Promise<Merge> {
  return inTransaction(outer, async (context) => {
    const { db } = context;
    const system = unrestricted(context);
    await takeTurnToMatch(context, context.principal.edition);
    const [staying, merged] = [await belongingsOf(system, id), await belongingsOf(system, otherId)];
    const plan = await planMerge(context, id, otherId);
    const dropped = droppedIds(plan, parseDrop(given));
    const mergeId = await addMerge(context, plan, dropped.length);
    const winnerIds = idsOf(plan.contests.flat()).filter((each) => !dropped.includes(each));
    const [last] = await db.select({ id: max(formerIdentity.id) }).from(formerIdentity);
    await passResponsesOn(context, plan, dropped);
    const undoing = {
      staying,
      merged,
      winnerIds,
      lastFormerId: last?.id ?? 0,
      links: await db
        .select()
        .from(reportLink)
        .where(inArray(reportLink.caseId, [...winnerIds, ...dropped])),
      setAside: await setAside(system, mergeId, dropped),
    };
    await db.insert(mergeUndoing).values({ mergeId, undoing });
    await joinChildren(system, otherId, id);
    const inherited = await inherit(context, plan, dropped);
    // The edit of a case describes its child anew, but the name is the one that the admin chose.
    const [own, other] = plan.children;
    if (inherited || (own.birthDate === null && other.birthDate !== null)) {
      const { gender, birthDate } = await read(system, child, id);
      const details = {
        name: own.name,
        gender: gender ?? own.gender ?? other.gender,
        birthDate: birthDate ?? own.birthDate ?? other.birthDate,
      };
      await describeChildren(system, [{ ...details, childId: id }]);
    }
    await tellHospitals(
      context,
      plan.cases.filter((row) => dropped.includes(row.id)),
    );
    return read(system, merge, mergeId);
  });
}

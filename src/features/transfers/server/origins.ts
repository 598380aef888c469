// Where cases came from, for those that must go back to another hospital.
import { and, eq, max, ne, sql } from 'drizzle-orm';
import { groupedBy, idsOf, pick } from '@/config';
import { ERASED, isDeclined } from '@/dental/case';
import type { Values } from '@/engine/core/resource';
import { audit, columnOf, idArray } from '@/engine/server/database';
import { readAll, type Context } from '@/engine/server/gateway';
import type { Case } from '@/features/visits/calls';
import { rosterImport, type Move } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { transfer } from '@/resources/transfer';
import { modelsById, type Moving } from './move';
import { ofCases } from './rows';

/** A case's leaving of a model. */
interface Departure {
  readonly caseId: number;
  readonly at: Date;
  /** What the case is to say if it returns there. */
  readonly given: (row: Case) => Values;
  readonly modelId: number;
}

/** By case, when an edit last put another child in it. A merge is no edit. */
async function lastReplaced({ db }: Context, ids: number[]): Promise<Map<number, Date>> {
  const edits = await db
    .select({ rowId: audit.rowId, at: max(audit.at) })
    .from(audit)
    .where(
      and(
        eq(audit.resource, caseResource.name),
        eq(audit.action, 'update'),
        sql`${audit.rowId} = any(${idArray(ids)}) and ${audit.changes} -> 'childId' is not null`,
      ),
    )
    .groupBy(audit.rowId);
  return new Map(edits.map(({ rowId, at }) => [rowId, new Date(at ?? 0)]));
}

/** Release 0.1.0 let an import take a case from another hospital, and reset its consent and contraindications. */
async function takenByImports({ db }: Context, ids: number[]): Promise<Departure[]> {
  const entries = await db
    .select({ at: rosterImport.createdAt, move: sql<Move>`move` })
    .from(rosterImport)
    .crossJoin(sql`jsonb_array_elements(${rosterImport.moves}) as move`)
    .where(sql`not ${rosterImport.undone} and (move ->> 'caseId')::integer = any(${idArray(ids)})`)
    .orderBy(rosterImport.id);
  return entries.map(({ at, move: { caseId, before } }) => ({
    caseId,
    at,
    modelId: Number(before.modelId),
    given: (row) => ({
      ...pick(before, 'grade', 'className', 'absence', 'note'),
      contraindications: [
        ...new Set([before.contraindications ?? [], row.contraindications].flat()),
      ],
      ...(isDeclined(before as Case) && !isDeclined(row) && pick(before, 'consent', 'consentDate')),
    }),
  }));
}

async function transferred(system: Context, ids: number[]): Promise<Departure[]> {
  const sent = and(
    ofCases(ids, 'done'),
    eq(columnOf(transfer, 'side'), 'giving'),
    ne(columnOf(transfer, 'name'), ERASED[0]),
  );
  return (await readAll(system, transfer, sent)).toReversed().map((one) => ({
    caseId: one.caseId,
    at: new Date(one.createdAt),
    modelId: Number(one.modelId),
    given: () => pick(one, 'grade', 'className'),
  }));
}

/**
 * The move back for each case that came from another hospital. One that has come home came from
 * nowhere, and none goes back to a hospital that has erased the child or never had them.
 */
export async function waysBack(system: Context, rows: readonly Case[]): Promise<Moving[]> {
  if (rows.length === 0) {
    return [];
  }
  const ids = idsOf(rows);
  const replaced = await lastReplaced(system, ids);
  const departures = [
    ...(await takenByImports(system, ids)),
    ...(await transferred(system, ids)),
  ].filter(({ caseId, at }) => at >= (replaced.get(caseId) ?? at));
  const modelOf = await modelsById(
    system,
    departures.map(({ modelId }) => modelId),
  );
  const byCase = groupedBy(departures, ({ caseId }) => caseId);
  const before = (way: Moving[], hospitalId: number): Moving[] => {
    const at = way.findIndex(({ to }) => to.hospitalId === hospitalId);
    return at < 0 ? way : way.slice(0, at);
  };
  return rows.flatMap((row) => {
    let way: Moving[] = [];
    for (const { modelId, given } of byCase.get(row.id) ?? []) {
      const to = modelOf.get(modelId);
      way = to ? [...before(way, to.hospitalId), { row, to, given: given(row) }] : way;
    }
    return before(way, row.hospitalId).slice(-1);
  });
}

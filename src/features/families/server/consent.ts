// A consent that a guardian took back stays so through a restore.
import { eq, sql } from 'drizzle-orm';
import { pick } from '@/config';
import { isDeclined } from '@/dental/case';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import {
  assign,
  readLocked,
  updateMany,
  type Context,
  type RowChange,
} from '@/engine/server/gateway';
import {
  decide,
  findMarked,
  inMicroseconds,
  markOf,
  marksOf,
  type DecisionKind,
} from '@/engine/server/ledger';
import { Refusal } from '@/engine/server/refusal';
import type { Case } from '@/features/visits/calls';
import { caseColumn, formerOwners } from '@/features/visits/server';
import { caseResource } from '@/resources/case';

interface Answer extends Pick<Case, 'consent' | 'consentDate'> {
  /** The children whose case it was before a mix-up was put right. This is not their answer. */
  readonly notOf?: readonly number[];
}

export const withdrawnConsents: DecisionKind<Answer> = {
  name: 'consent',
  summary: 'Consents withdrawn again',
  async replay(system, { subject, details }) {
    const ids = await findMarked(system.db, caseResource, [subject]);
    const [before] = await readLocked(system, caseResource, hasId(caseResource, ids));
    if (!before || isDeclined(before) || !isDeclined(details)) {
      return false;
    }
    if (details.notOf?.includes(before.childId)) {
      return false;
    }
    const consent = before.consent === 'given' ? 'withdrawn' : details.consent;
    const given = { consent, consentDate: details.consentDate };
    // The backup's state of the case may break a rule of the form, and the withdrawal holds anyway.
    await system.db
      .transaction((db) => updateMany({ ...system, db }, caseResource, [{ before, given }]))
      .catch((error: unknown) =>
        error instanceof Refusal
          ? assign(system, caseResource, [before], given, 'update')
          : Promise.reject(error),
      );
    return true;
  },
  earlier: (db) =>
    db
      .select({
        subject: markOf(caseResource),
        details: sql<Answer>`jsonb_build_object('consent', consent, 'consentDate', consent_date)`,
        at: inMicroseconds(columnOf(caseResource, 'updatedAt')),
      })
      .from(tableOf(caseResource))
      .where(eq(caseColumn('consent'), 'withdrawn')),
};

/** A first refusal needs no entry: a case without an answer cannot be treated either. */
export async function recordWithdrawals(
  { db }: Context,
  changes: readonly RowChange<typeof caseResource>[],
): Promise<void> {
  const turned = changes.flatMap(({ before, after }) =>
    after &&
    isDeclined(before) !== isDeclined(after) &&
    (before.consent !== 'unknown' || after.consent === 'withdrawn')
      ? after
      : [],
  );
  if (turned.length > 0) {
    const ids = turned.map(({ id }) => id);
    const marks = await marksOf(db, caseResource, ids);
    const owners = await formerOwners(db, 'caseId', turned);
    const decided = turned.map((row) => ({
      subject: String(marks.get(row.id)),
      details: { ...pick(row, 'consent', 'consentDate'), notOf: owners.get(row.id) },
    }));
    await decide(db, withdrawnConsents, decided);
  }
}

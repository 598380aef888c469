// Takes a device's waiting saves. Each stands or falls by itself, and is carried out once.
import type { SaveOutcome, SentSave, SignedForm } from '@/dental/saves';
import type { Row } from '@/engine/core/resource';
import { masked } from '@/engine/core/sensitive';
import { hasId } from '@/engine/server/database';
import { withAddresses } from '@/engine/server/files/addresses';
import {
  demand,
  inTransaction,
  notFound,
  read,
  readLocked,
  readMany,
  updateMany,
} from '@/engine/server/gateway';
import { refuseUnlessApplies, stale } from '@/engine/server/gateway/guards';
import type { Call } from '@/engine/server/http/endpoint';
import { Refusal } from '@/engine/server/refusal';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import type { Case } from '../../calls';
import { enrolWalkIn } from '../enrol';
import { takeTurnToMatch } from '../identity/known';
import { correctingIn } from '../sittings';
import { readBatch } from './batch';
import { genuineForm, type WithForms } from './forms';
import { readReceipts, walkInReceipt, writeReceipts } from './receipts';

interface Result {
  readonly caseId?: number;
  readonly refusal?: Refusal;
  /** The version that the save has just made, if the case is nothing but its doing. */
  readonly version?: number;
}

function refused(error: unknown): Refusal {
  if (error instanceof Refusal) {
    return error;
  }
  throw error;
}

/** Whether the row has merely been given the id of the one that the save is for. */
function isAnother({ createdAt }: SentSave, row: Row | undefined): boolean {
  return createdAt !== undefined && createdAt !== row?.createdAt;
}

function enrolOne(call: Call, save: SentSave): Promise<Result> {
  const { ids, caseId, changes, enrol } = save;
  const { modelId = 0, match } = enrol ?? {};
  const receipt = walkInReceipt(caseId);
  return inTransaction(call, async (context): Promise<Result> => {
    // The turn comes first, so that a second window waits here and then finds the receipt.
    await takeTurnToMatch(context, context.principal.edition);
    const earlier = (await readReceipts(context, [receipt])).get(receipt);
    if (earlier) {
      return { caseId: earlier };
    }
    demand(context, 'import', model);
    if (isAnother(save, await read(context, model, modelId))) {
      throw notFound(model);
    }
    const { row, added } = await enrolWalkIn(context, modelId, { ...changes, match });
    await writeReceipts(context, [{ ids: [...ids, receipt], caseId: row.id }]);
    return { caseId: row.id, version: added ? row.version : undefined };
  }).catch((error: unknown) => ({ refusal: refused(error) }));
}

function obstacle(save: SentSave, row: Case | undefined): Refusal | undefined {
  if (!row || isAnother(save, row)) {
    return notFound(caseResource);
  }
  try {
    refuseUnlessApplies(caseResource, 'update', row);
  } catch (error) {
    return refused(error);
  }
  return save.version === row.version ? undefined : stale(row);
}

/** Edits of different cases in one write, which costs a fraction of a write for each. */
function editTogether(
  call: Call,
  saves: readonly SentSave[],
  forms: readonly SignedForm[],
): Promise<Result[]> {
  return inTransaction(call, async (context) => {
    const ofSaves = hasId(
      caseResource,
      saves.map(({ caseId }) => caseId),
    );
    const rows = new Map(
      (await readLocked(context, caseResource, ofSaves)).map((row) => [row.id, row]),
    );
    // Read under the lock, so that a second window waits and then finds the receipts.
    const received = await readReceipts(
      context,
      saves.flatMap(({ ids }) => ids),
    );
    const results = new Map<SentSave, Result>();
    const due: (SentSave & { before: Case; save: SentSave })[] = [];
    for (const save of saves) {
      const { ids, caseId } = save;
      const before = rows.get(caseId);
      const isDone = ids.every((id) => received.has(id));
      const refusal = isDone ? undefined : obstacle(save, before);
      results.set(save, { caseId: isAnother(save, before) ? undefined : caseId, refusal });
      if (before && !isDone && !refusal) {
        due.push({ ...save, before, save });
      }
    }
    const writing = due.filter(({ changes }) => Object.keys(changes).length > 0);
    const correcting = writing.find(({ changes }) => 'sittings' in changes);
    const withForms: WithForms = {
      ...(correcting
        ? correctingIn(context, correcting.caseId, correcting.changes.sittings)
        : context),
      takenForms: new Map(
        writing.map(({ before, form }) => [
          before.id,
          genuineForm(call, before, forms[form ?? -1]),
        ]),
      ),
    };
    const written = await updateMany(
      withForms,
      caseResource,
      writing.map(({ before, changes: { sittings: _sittings, ...given } }) => ({ before, given })),
    );
    await writeReceipts(context, due);
    const versions = new Map(written.map(({ id, version }) => [id, version]));
    for (const { save, caseId, version } of due) {
      results.set(save, { caseId, version: versions.get(caseId) ?? version });
    }
    return [...results.values()];
  });
}

/** One refusal rolls back the write, so the saves are halved until it stands alone. */
async function edit(
  call: Call,
  saves: readonly SentSave[],
  forms: readonly SignedForm[],
): Promise<Result[]> {
  const canShare =
    new Set(saves.map(({ caseId }) => caseId)).size === saves.length &&
    saves.filter(({ changes }) => 'sittings' in changes).length <= 1;
  try {
    if (canShare) {
      return saves.length > 0 ? await editTogether(call, saves, forms) : [];
    }
  } catch (error) {
    const refusal = refused(error);
    if (saves.length === 1) {
      return [{ caseId: saves[0]?.caseId, refusal }];
    }
  }
  const half = Math.ceil(saves.length / 2);
  const first = await edit(call, saves.slice(0, half), forms);
  return [...first, ...(await edit(call, saves.slice(half), forms))];
}

export async function receiveSaves(call: Call): Promise<SaveOutcome<Case>[]> {
  const { saves, forms } = readBatch(call.body);
  const results = new Map<SentSave, Result>();
  for (const save of saves.filter(({ enrol }) => enrol)) {
    results.set(save, await enrolOne(call, save));
  }
  // A device may still know a child by its own number, as when the walk-in went from another window.
  const edits = saves.filter(({ enrol }) => !enrol);
  const numbered = edits
    .filter(({ caseId }) => caseId < 0)
    .map(({ caseId }) => walkInReceipt(caseId));
  const known = numbered.length > 0 ? await readReceipts(call, numbered) : undefined;
  const real = edits.map((save) =>
    save.caseId < 0
      ? { ...save, caseId: known?.get(walkInReceipt(save.caseId)) ?? 0, version: 0 }
      : { ...save },
  );
  (await edit(call, real, forms)).forEach((result, at) =>
    results.set(edits[at] as SentSave, result),
  );

  const ids = [...results.values()].flatMap(({ caseId }) => caseId || []);
  const rows = new Map((await readMany(call, caseResource, ids)).map((row) => [row.id, row]));
  return saves.map((save) => {
    const { caseId = 0, refusal, version } = results.get(save) as Result;
    const row = rows.get(caseId);
    return {
      row: row ? withAddresses(call.files, caseResource, masked(caseResource, row)) : null,
      refusal: refusal?.answerIn(call.language),
      fresh: row !== undefined && row.version === version,
    };
  });
}

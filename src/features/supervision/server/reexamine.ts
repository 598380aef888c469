// The supervisor's sheet. Nothing here reads a sample's `original`.
import { and, eq } from 'drizzle-orm';
import { aboutTooth } from '@/dental/chart';
import { mergeReexaminations, parseReexamination } from '@/dental/reexamination';
import { isPlainObject } from '@/engine/core/parse';
import type { Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import {
  inTransaction,
  may,
  notFound,
  read,
  readLocked,
  record,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { accepted, Code, Refusal, refuseProblems } from '@/engine/server/refusal';
import { caseResource, examFields } from '@/resources/case';
import { model as models } from '@/resources/model';
import { school } from '@/resources/school';
import { supervision } from '@/resources/supervision';
import type { Reexamination, SampledChild, SampleSheet, Supervision } from '../calls';
import { readSamples, type Sample } from './sample';
import { supervisionSample } from './tables';

const FIELDS = { teeth: examFields.teeth, absence: examFields.absence };

export function demandSupervisor({ principal }: Context, { supervisorId }: Supervision): void {
  if (principal.accountId !== supervisorId) {
    throw new Refusal(Code.forbidden, [
      '只有这次督导的督导专家才能这样做',
      'Only the supervisor of this sample may do that',
    ]);
  }
}

function toChild({ child, form, teeth, absence }: Sample): SampledChild {
  return { ...child, form, teeth, absence };
}

/** The hospital may not read this, or it could repair the sampled children's sealant first. */
export async function loadSampleSheet(
  context: Context,
  id: number,
  purpose: 'read' | 'print',
): Promise<SampleSheet> {
  const system = unrestricted(context);
  const row = await read(context, supervision, id);
  if (!may(context, 'create', supervision)) {
    demandSupervisor(context, row);
  }
  const { year, yearType, names } = await read(system, models, row.modelId);
  await record(context, supervision, purpose, [{ rowId: id }]);
  const children = (await readSamples(context, id)).map(toChild);
  return {
    supervision: { ...row, sampleSize: children.length },
    round: { year, yearType, modelTypeName: String(names.modelTypeId) },
    schoolAddress: row.schoolId ? (await read(system, school, row.schoolId)).address : null,
    children,
  };
}

function checkReexamination(given: Values, { form }: Sample): Reexamination {
  const { teeth, absence } = accepted(FIELDS, given) as unknown as Reexamination;
  if (!teeth || Object.keys(teeth).length === 0) {
    return { teeth: null, absence };
  }
  const { value, problem } = parseReexamination(teeth, form);
  refuseProblems(
    {
      ...(problem && { teeth: problem }),
      ...(absence && { absence: ['已有牙位记录，不能记为缺检', 'A charted child is not absent'] }),
    },
    FIELDS,
  );
  return { teeth: value ?? null, absence: null };
}

/** A save that waited on a device must not undo what another device has saved meanwhile. */
function withSavedSince({ over, ...given }: Values, sample: Sample): Reexamination {
  const mine = checkReexamination(given, sample);
  if (over === undefined) {
    return mine;
  }
  if (!isPlainObject(over)) {
    refuseProblems({ over: ['须为 {teeth, absence}', 'Must be {teeth, absence}'] });
  }
  const base = checkReexamination(over as Values, sample);
  const theirs = { teeth: sample.teeth, absence: sample.absence };
  const both = mergeReexaminations({ base, mine, theirs }, ([number = 0]) => {
    throw new Refusal(
      Code.conflict,
      aboutTooth(number, ['已在别处记为不同的结果', 'has been given another finding elsewhere']),
    );
  });
  return checkReexamination({ ...both }, sample);
}

/** Replaces what was recorded of one child. */
export function reexamine(
  outer: Context,
  id: number,
  caseId: number,
  given: Values,
): Promise<SampledChild> {
  return inTransaction(outer, async (context) => {
    const { db } = context;
    // The lock keeps a save from slipping in behind the submission.
    const [row] = await readLocked(context, supervision, hasId(supervision, [id]));
    if (!row) {
      throw notFound(supervision);
    }
    demandSupervisor(context, row);
    if (row.status !== 'waiting') {
      throw new Refusal(Code.conflict, [
        '复核已提交，不能再修改',
        'The re-examination has been submitted, and cannot be changed',
      ]);
    }
    const ofChild = and(
      eq(supervisionSample.supervisionId, id),
      eq(supervisionSample.caseId, caseId),
    );
    const [sample] = await db.select().from(supervisionSample).where(ofChild);
    if (!sample) {
      throw notFound(caseResource);
    }
    const found = withSavedSince(given, sample);
    await db.update(supervisionSample).set(found).where(ofChild);
    await record(context, supervision, 'reexamine', [{ rowId: id }]);
    return toChild({ ...sample, ...found });
  });
}

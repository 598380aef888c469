// A submitted re-examination against what the cases said when they were drawn.
import type { Agreement } from '@/dental/kappa';
import {
  countAgreement,
  countRetentions,
  listDifferences,
  rechecked,
} from '@/dental/reexamination';
import type { Tooth } from '@/dental/teeth';
import { read, record, unrestricted, type Context } from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import { model as models } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import { supervision } from '@/resources/supervision';
import type { ComparedChild, SupervisionResult } from '../calls';
import { readSamples, type Sample } from './sample';
import type { Sealing } from './tables';

export function agreementIn(samples: readonly Sample[]): Agreement {
  return countAgreement(
    samples.map(({ original, teeth }) => ({ original: original.teeth, found: teeth ?? {} })),
  );
}

function recheckedSealings({ original, teeth }: Sample): (Sealing & { tooth: Tooth })[] {
  return original.sealings.flatMap((sealing) => {
    const tooth = rechecked(sealing.number, teeth?.[sealing.number], sealing.surfaces);
    return tooth ? { ...sealing, tooth } : [];
  });
}

function toCompared(sample: Sample): ComparedChild {
  const { child, original, absence } = sample;
  const found = { ...sample.teeth };
  for (const { number, tooth } of recheckedSealings(sample)) {
    found[number] = tooth;
  }
  return {
    ...child,
    absence,
    teeth: sample.teeth && found,
    original: original.teeth,
    examinerName: original.examiner.name,
    differences: listDifferences({ original: original.teeth, found }),
  };
}

export async function loadResult(context: Context, id: number): Promise<SupervisionResult> {
  const system = unrestricted(context);
  const { status, modelId } = await read(context, supervision, id);
  if (status === 'waiting') {
    throw new Refusal(Code.conflict, [
      '复核提交之后才有结果',
      'There is no result until the re-examination is submitted',
    ]);
  }
  const { modelTypeId } = await read(system, models, modelId);
  const samples = await readSamples(context, id);
  const rechecks = samples.flatMap(recheckedSealings);
  const operators = [...new Map(rechecks.map(({ operator }) => [operator.id, operator])).values()];
  const countRetention = (some: typeof rechecks): SupervisionResult['sum'] =>
    countRetentions(some.flatMap(({ tooth }) => tooth.retention ?? []));
  await record(context, supervision, 'read', [{ rowId: id }]);
  return {
    agreement: agreementIn(samples),
    operators: operators
      .sort((one, other) => one.id - other.id)
      .map((one) => ({
        ...one,
        ...countRetention(rechecks.filter(({ operator }) => operator.id === one.id)),
      })),
    sum: countRetention(rechecks),
    intactTarget: (await read(system, modelType, modelTypeId)).intactTarget,
    children: samples.map(toCompared),
  };
}

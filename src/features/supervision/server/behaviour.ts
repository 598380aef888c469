import { today } from '../../../config/calendar';
import { cohensKappa, kappaVerdict } from '../../../dental/kappa';
import { agreementRatio } from '../../../dental/reexamination';
import { sampleSizeFor } from '../../../dental/schedule';
import type { Values } from '../../../engine/core/resource';
import { Code } from '../../../engine/core/wire/answer';
import {
  may,
  read,
  unrestricted,
  type Behaviour,
  type Context,
} from '../../../engine/server/gateway';
import { Refusal, refuseProblems } from '../../../engine/server/refusal';
import { doctor } from '../../../resources/doctor';
import { model as models } from '../../../resources/model';
import { supervision, type Step } from '../../../resources/supervision';
import type { Model } from '../../visits/calls';
import type { Supervision } from '../calls';
import { holdSeries, obstaclesIn } from './blindness';
import { demandSupervisor } from './reexamine';
import { agreementIn } from './result';
import { drawSample, lockPopulation, samplesOf, type Sample } from './sample';
import { tell } from './tell';

function modelOf(context: Context, { modelId }: Pick<Supervision, 'modelId'>): Promise<Model> {
  return read(unrestricted(context), models, modelId);
}

async function refuseUnfitSupervisor(context: Context, row: Supervision): Promise<void> {
  const model = await modelOf(context, row);
  await holdSeries(context, model);
  const obstacleOf = await obstaclesIn(context, model);
  const obstacle = obstacleOf(await read(unrestricted(context), doctor, row.supervisorId));
  refuseProblems(obstacle ? { supervisorId: obstacle } : {}, supervision.fields);
}

function refuseUnfinished(samples: readonly Sample[]): void {
  const open = samples.filter(({ teeth, absence }) => !teeth && !absence);
  if (open[0]) {
    const { name } = open[0].child;
    throw new Refusal(Code.conflict, [
      `还有${name}等${open.length}名儿童未复核。请逐一检查，或记为缺检`,
      `Still to be re-examined or marked absent: ${open.length}, starting with ${name}`,
    ]);
  }
  if (samples.every(({ absence }) => absence)) {
    throw new Refusal(Code.conflict, [
      '样本中的儿童全部缺检，没有可比较的结果。请改日复核，或请区域管理员重新抽样',
      'Every child was absent, so nothing can be compared. Come back, or ask for a new sample',
    ]);
  }
}

/** Tells whoever is next, and gives the row's trail with the step added. */
async function take(
  context: Context,
  row: Supervision,
  action: Step['action'],
  answer?: unknown,
): Promise<Values> {
  const text = typeof answer === 'string' ? answer : null;
  const step: Step = { action, text, by: context.principal.name, at: new Date().toISOString() };
  await tell(context, row, action, text);
  return { trail: { steps: [...(row.trail?.steps ?? []), step] } };
}

function refusePastDueDate({ dueDate }: Supervision): void {
  if (dueDate && dueDate < today()) {
    refuseProblems({ dueDate: ['不能早于今天', 'Cannot be before today'] }, supervision.fields);
  }
}

export const supervisionBehaviour: Behaviour<typeof supervision> = {
  async complete(context, changes) {
    const completed: Values[] = [];
    for (const { values } of changes) {
      const model = await modelOf(context, values);
      // Two draws at once must not take the same child.
      await holdSeries(context, model);
      const { length } = await lockPopulation(context, model);
      if (length === 0) {
        throw new Refusal(Code.conflict, [
          '该模型没有已封闭或已涂氟、且未被抽到过的儿童',
          'The model has no treated child who has not been sampled yet',
        ]);
      }
      completed.push({
        ...values,
        name: model.displayName,
        schoolId: model.schoolId,
        hospitalId: model.hospitalId,
        sampleSize: sampleSizeFor(length, values.samplePercent),
        drawerId: context.principal.accountId,
      });
    }
    return completed;
  },

  async afterCreate(context, row) {
    await drawSample(context, row, await modelOf(context, row));
    await refuseUnfitSupervisor(context, row);
    await tell(context, row, 'name');
    return undefined;
  },

  actions: {
    async submit(context, row) {
      demandSupervisor(context, row);
      const samples = await samplesOf(context, row.id);
      refuseUnfinished(samples);
      const agreement = agreementIn(samples);
      const kappa = cohensKappa(agreement);
      return {
        ...(await take(context, row, 'submit')),
        kappa,
        verdict: kappaVerdict(kappa),
        comparedTeeth: agreementRatio(agreement).denominator,
      };
    },
    order(context, row, { text }) {
      if (!may(context, 'create', supervision)) {
        demandSupervisor(context, row);
      }
      refusePastDueDate(row);
      return take(context, row, 'order', text);
    },
    answer: (context, row, { text }) => take(context, row, 'answer', text),
    sendBack(context, row, { text }) {
      demandSupervisor(context, row);
      refusePastDueDate(row);
      return take(context, row, 'sendBack', text);
    },
    close(context, row, { text }) {
      demandSupervisor(context, row);
      return take(context, row, 'close', text);
    },
    async reassign(context, row) {
      await refuseUnfitSupervisor(context, row);
      return take(context, row, 'reassign', row.names.supervisorId);
    },
  },
};

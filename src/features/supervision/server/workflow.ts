// The steps of a supervision, from drawing its sample to closing a correction order, and who is
// told of each.
import { and, eq } from 'drizzle-orm';
import { Role, today, type Label } from '@/config';
import { cohensKappa, kappaVerdict } from '@/dental/kappa';
import { agreementRatio } from '@/dental/reexamination';
import { sampleSizeFor } from '@/dental/schedule';
import { pathTo } from '@/engine/core/paths';
import type { Values } from '@/engine/core/resource';
import { columnOf, hasId } from '@/engine/server/database';
import {
  eachChange,
  may,
  read,
  readAll,
  unrestricted,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal, refuseField } from '@/engine/server/refusal';
import { notify } from '@/features/notices/server';
import type { Model } from '@/features/visits/calls';
import { admin } from '@/resources/admin';
import { doctor } from '@/resources/doctor';
import { model as models } from '@/resources/model';
import { supervision, type Step } from '@/resources/supervision';
import type { Supervision } from '../calls';
import { loadObstacles, lockSeries } from './blindness';
import { demandSupervisor } from './reexamine';
import { agreementIn } from './result';
import { countEntries, drawSample, lockPopulation, readSamples, type Sample } from './sample';
import { supervisionPool } from './tables';

type Party = 'supervisor' | 'hospital' | 'drawer';

const NOTICES: Readonly<Record<Step['action'] | 'name', readonly [Label, ...Party[]]>> = {
  name: [['请您复核督导样本', 'A sample for you to re-examine'], 'supervisor'],
  reassign: [['一项督导已转交给您', 'A supervision has passed to you'], 'supervisor'],
  submit: [['督导复核已有结果', 'A supervision has its result'], 'hospital', 'drawer'],
  order: [['收到整改通知，请回复', 'A correction order to answer'], 'hospital', 'supervisor'],
  answer: [['医院已回复整改，请确认', 'A correction to confirm'], 'supervisor'],
  sendBack: [['整改被退回，请重新回复', 'A correction was sent back'], 'hospital'],
  close: [['整改已确认完成', 'A correction order is closed'], 'hospital', 'drawer'],
};

async function accountsInParty(
  context: Context,
  row: Supervision,
  party: Party,
): Promise<number[]> {
  if (party === 'supervisor') {
    return [row.supervisorId];
  }
  const who =
    party === 'drawer'
      ? hasId(admin, row.drawerId ? [row.drawerId] : [])
      : and(
          eq(columnOf(admin, 'hospitalId'), row.hospitalId),
          eq(columnOf(admin, 'role'), Role.hospitalAdmin),
        );
  const admins = await readAll(unrestricted(context), admin, who);
  return admins.filter(({ enabled }) => enabled).map(({ id }) => id);
}

/** Nobody is told of what they did themselves. */
async function notifyParties(
  context: Context,
  row: Supervision,
  event: keyof typeof NOTICES,
  text: string | null = null,
): Promise<void> {
  const [title, ...parties] = NOTICES[event];
  const accounts: number[] = [];
  for (const party of parties) {
    accounts.push(...(await accountsInParty(context, row, party)));
  }
  const others = accounts.filter((id) => id !== context.principal.accountId);
  const body = text ? `${row.displayName}\n${text}` : row.displayName;
  await notify(context, others, { title, body, link: pathTo(supervision, 'show', row) });
}

function readModel(context: Context, { modelId }: Pick<Supervision, 'modelId'>): Promise<Model> {
  return read(unrestricted(context), models, modelId);
}

async function refuseUnfitSupervisor(context: Context, row: Supervision): Promise<void> {
  const model = await readModel(context, row);
  await lockSeries(context, model);
  const obstacleFor = await loadObstacles(context, model);
  const obstacle = obstacleFor(await read(unrestricted(context), doctor, row.supervisorId));
  refuseField(supervision.fields, 'supervisorId', obstacle);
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

/** Notifies whoever acts next, and gives the row's trail with the step added. */
async function recordStep(
  context: Context,
  row: Supervision,
  action: Step['action'],
  answer?: unknown,
): Promise<Values> {
  const text = typeof answer === 'string' ? answer : null;
  const step: Step = { action, text, by: context.principal.name, at: new Date().toISOString() };
  await notifyParties(context, row, action, text);
  return { trail: { steps: [...(row.trail?.steps ?? []), step] } };
}

function refusePastDueDate({ dueDate }: Supervision): void {
  if (dueDate && dueDate < today()) {
    refuseField(supervision.fields, 'dueDate', ['不能早于今天', 'Cannot be before today']);
  }
}

export const supervisionBehaviour: Behaviour<typeof supervision> = {
  complete: eachChange(async (context, { values }) => {
    const model = await readModel(context, values);
    // Two draws at once must not take the same child.
    await lockSeries(context, model);
    const { length } = await lockPopulation(context, model);
    if (length === 0) {
      throw new Refusal(Code.conflict, [
        '该模型没有已封闭或已涂氟、且未被抽到过的儿童',
        'The model has no treated child who has not been sampled yet',
      ]);
    }
    return {
      ...values,
      schoolId: model.schoolId,
      hospitalId: model.hospitalId,
      sampleSize: sampleSizeFor(length, values.samplePercent),
      drawerId: context.principal.accountId,
    };
  }),

  async afterCreate(context, row) {
    await drawSample(context, row, await readModel(context, row));
    await refuseUnfitSupervisor(context, row);
    await notifyParties(context, row, 'name');
  },

  async beforeDelete(context, row) {
    const [count, by] = [await countEntries(context, row.id), context.principal.name];
    const [zh, en] =
      count > 0
        ? [
            `已记录的${count}名儿童的复核结果随之删除。`,
            ` The entries made so far (${count}) went with it.`,
          ]
        : ['', ''];
    await notify(context, [row.supervisorId], {
      title: ['一项督导已被删除', 'A supervision has been deleted'],
      body: [
        `${row.displayName}\n${by}删除了这项督导，无需再复核。${zh}`,
        `${row.displayName}\n${by} deleted it, so there is nothing more to re-examine.${en}`,
      ],
    });
  },

  actions: {
    async submit(context, row) {
      demandSupervisor(context, row);
      const samples = await readSamples(context, row.id);
      refuseUnfinished(samples);
      await context.db.delete(supervisionPool).where(eq(supervisionPool.supervisionId, row.id));
      const agreement = agreementIn(samples);
      const kappa = cohensKappa(agreement);
      return {
        ...(await recordStep(context, row, 'submit')),
        sampleSize: samples.length,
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
      return recordStep(context, row, 'order', text);
    },
    answer: (context, row, { text }) => recordStep(context, row, 'answer', text),
    sendBack(context, row, { text }) {
      demandSupervisor(context, row);
      refusePastDueDate(row);
      return recordStep(context, row, 'sendBack', text);
    },
    close(context, row, { text }) {
      demandSupervisor(context, row);
      return recordStep(context, row, 'close', text);
    },
    async reassign(context, row) {
      await refuseUnfitSupervisor(context, row);
      return recordStep(context, row, 'reassign', row.names.supervisorId);
    },
  },
};

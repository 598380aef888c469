// Three supervisions of the Hangzhou hospital: one good, one poor and being corrected, one to do.
import { and, eq } from 'drizzle-orm';
import { addDays, today } from '@/config';
import { Programme, Round } from '@/dental/form';
import { codeFor, toothEntries, type Teeth, type Tooth } from '@/dental/teeth';
import { columnOf } from '@/engine/server/database';
import { act, create, readAll, type Context } from '@/engine/server/gateway';
import type { Account } from '@/features/accounts/server';
import type { Supervision } from '@/features/supervision/calls';
import { readSamples, reexamine } from '@/features/supervision/server';
import type { Model } from '@/features/visits/calls';
import { model } from '@/resources/model';
import { supervision } from '@/resources/supervision';
import { demoAccount } from './people';

/** What the supervisor sees in the tooth that comes `place`th. */
type Finding = (place: number, number: number, was: Tooth) => Tooth;

const agreeing: Finding = (place, number, { code }) => ({
  code: place === 5 ? (codeFor(number, 'caries') ?? code) : code,
});

/** Finds decay that the hospital missed, and much of its sealant gone. */
const doubting: Finding = (place, _, { code, sealed }) => {
  if (place % 4 === 2 && code !== '8') {
    return { code: code === '1' ? '0' : '1' };
  }
  return sealed && place % 9 !== 0
    ? { code: '6', retention: place % 7 === 0 ? 'partlyLost' : 'intact' }
    : { code };
};

function as(context: Context, { id, name }: Account): Context {
  return { ...context, principal: { ...context.principal, accountId: id, name } };
}

async function submit(context: Context, { id }: Supervision, finding: Finding): Promise<void> {
  let place = 0;
  for (const [index, { caseId, original }] of (await readSamples(context, id)).entries()) {
    const teeth: Teeth = Object.fromEntries(
      toothEntries(original.teeth).map(([number, was]) => [number, finding(++place, number, was)]),
    );
    await reexamine(context, id, caseId, index === 3 ? { absence: 'leave' } : { teeth });
  }
  await act(context, supervision, id, 'submit');
}

export async function fillSupervision(context: Context): Promise<void> {
  const area = as(context, await demoAccount(context, 2));
  const { hospitalId } = await demoAccount(context, 3);
  const supervisor = await demoAccount(context, 5);
  const firstVisits = await readAll(
    context,
    model,
    and(
      eq(columnOf(model, 'hospitalId'), hospitalId),
      eq(columnOf(model, 'yearType'), Round.firstVisit),
    ),
  );
  const ofType = (programme: number): Model[] =>
    firstVisits.filter(({ type }) => type === programme);
  const [current, lastSealant] = ofType(Programme.sealant);
  const [, lastFluoride] = ofType(Programme.fluoride);
  const draw = (of: Model | undefined, samplePercent: number): Promise<Supervision> =>
    create(area, supervision, { modelId: of?.id, supervisorId: supervisor.id, samplePercent });
  const checking = as(context, supervisor);

  // These two take every child, so that their results are the same in every demo.
  await submit(checking, await draw(lastFluoride, 100), agreeing);
  const poor = await draw(lastSealant, 100);
  await submit(checking, poor, doubting);
  await act(checking, supervision, poor.id, 'order', {
    text: '多颗第一恒磨牙的窝沟龋未检出，封闭剂脱落偏多。请组织检查标准培训，排查隔湿操作，并为脱落的牙重新封闭。',
    dueDate: addDays(today(), 14),
  });
  await draw(current, 50);
}

// A model reminds the guardians who have not answered: once, some days before the visit.
import { and, eq, isNull, sql } from 'drizzle-orm';
import {
  editionOf,
  idsOf,
  isWithin,
  PROVINCE_REGIONS,
  Role,
  today,
  type Deployment,
} from '@/config';
import type { RowOf } from '@/engine/core/resource';
import { columnOf, hasId } from '@/engine/server/database';
import {
  assign,
  create,
  inTransaction,
  readAll,
  readLocked,
  type Context,
} from '@/engine/server/gateway';
import type { Job } from '@/engine/server/jobs';
import { Refusal } from '@/engine/server/refusal';
import { notify } from '@/features/notices/server';
import { admin } from '@/resources/admin';
import { message } from '@/resources/message';
import { model } from '@/resources/model';
import { pushTemplate } from '@/resources/pushTemplate';
import { placeholdersIn } from '../calls';
import { findRecipients, isReachable, takeTurnWithErasures, type Audience } from './audience';
import { channelFor, channelsFrom } from './channels';

type Model = RowOf<typeof model>;

const TITLE = '请答复知情同意';
const OPENING = '{儿童}家长您好：{医院}将于{日期}起到{学校}开展口腔检查，我们尚未收到您的答复。';
const BY_LINK = '请打开链接答复：{链接}';
const BY_LETTER = '请扫描告家长书上的二维码答复，或把回执交给老师。';

/** The site that serves the model's province, or else the one that serves all. */
function siteOf(row: Model, deployments: readonly Deployment[]): Deployment | undefined {
  const sites = deployments.filter(
    (site) =>
      site.publicUrl &&
      editionOf(site) === row.edition &&
      isWithin(row.regionCode ?? '', PROVINCE_REGIONS[site.province] ?? null),
  );
  return sites.find(({ province }) => PROVINCE_REGIONS[province]) ?? sites[0];
}

/** The hospital's own, or else its province's, or else the country's; of several, the newest. */
async function templateOf(
  system: Context,
  row: Model,
  hasAddress: boolean,
): Promise<RowOf<typeof pushTemplate> | undefined> {
  const marked = and(
    eq(columnOf(pushTemplate, 'reminds'), true),
    eq(columnOf(pushTemplate, 'edition'), row.edition),
  );
  const usable = (await readAll(system, pushTemplate, marked)).filter(
    ({ title, body }) => hasAddress || !placeholdersIn(title + body).includes('link'),
  );
  const shared = usable.filter(({ ownerId }) => ownerId === null);
  return (
    usable.find(({ ownerId }) => ownerId === row.hospitalId) ??
    shared.find(({ regionCode }) => regionCode && isWithin(row.regionCode ?? '', regionCode)) ??
    shared.find(({ regionCode }) => regionCode === null)
  );
}

async function tellHospital(system: Context, row: Model): Promise<void> {
  const ofHospital = and(
    eq(columnOf(admin, 'role'), Role.hospitalAdmin),
    hasId(admin, [row.hospitalId], 'hospitalId'),
  );
  await notify(system, idsOf(await readAll(system, admin, ofHospital)), {
    title: ['知情同意提醒未能发出', 'A consent reminder could not be sent'],
    body: [
      `${row.name}：本站没有可用的消息通道或提醒模板。请通过老师提醒家长，并联系运维人员。`,
      `${row.name}: the site has no channel or template that can carry it. Remind the guardians through their teachers, and tell the operator.`,
    ],
  });
}

async function remind(outer: Context, row: Model, deployment?: Deployment): Promise<void> {
  const { id: modelId, edition, hospitalId: ownerId } = row;
  const system = { ...outer, principal: { ...outer.principal, edition, deployment } };
  const audience = { audience: 'consent', modelId } as const;
  // The roster may be yet to come.
  if (!(await findRecipients(system, audience as Audience)).some(isReachable)) {
    return;
  }
  const template = await templateOf(system, row, deployment !== undefined);
  const { title = TITLE, body = OPENING + (deployment ? BY_LINK : BY_LETTER) } = template ?? {};
  const values = { ...audience, title, body, templateId: template?.id, edition, ownerId };
  // In a savepoint, so that a text which one model cannot fill holds up no other's.
  const sent = await system.db
    .transaction((db) => create({ ...system, db }, message, values))
    .catch((error: unknown) => (error instanceof Refusal ? undefined : Promise.reject(error)));
  await assign(system, model, [row], { remindedAt: new Date().toISOString() }, 'update');
  if (!sent || !channelFor(channelsFrom(process.env), sent.source?.smsTemplate)) {
    await tellHospital(system, row);
  }
}

export async function remindDue(outer: Context, deployments: readonly Deployment[]): Promise<void> {
  const daysLeft = sql`${columnOf(model, 'startDate')} - ${today()}::date`;
  const isDue = and(
    isNull(columnOf(model, 'remindedAt')),
    sql`${daysLeft} between 1 and ${columnOf(model, 'remindDays')}`,
  );
  for (const { id } of await readAll(outer, model, isDue)) {
    await inTransaction(outer, async (system) => {
      await takeTurnWithErasures(system);
      for (const row of await readLocked(system, model, and(hasId(model, [id]), isDue))) {
        await remind(system, row, siteOf(row, deployments));
      }
    });
  }
}

export const remindGuardians: Job = {
  name: 'remindGuardians',
  label: ['提醒家长答复', 'Remind guardians to answer'],
  schedule: '0 9-18 * * *',
  run: (context) => remindDue(context, context.deployments),
};

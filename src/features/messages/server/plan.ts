// How a new message will go: by which channel, and whom that cannot reach.
import { groupedBy, type Label } from '@/config';
import type { ValuesOf } from '@/engine/core/resource';
import { read, type Context } from '@/engine/server/gateway';
import { refuseField } from '@/engine/server/refusal';
import { message, type Source } from '@/resources/message';
import { pushTemplate } from '@/resources/pushTemplate';
import { placeholdersIn, readersOf, shortened, type Reach } from '../calls';
import { findRecipients, isReachable, type Audience, type Recipient } from './audience';
import { channelFor, channelsFrom, morningAfter, smsProblem, type Wording } from './channels';

type Draft = ValuesOf<typeof message>;

/** These tell of the visit. An approved text cannot add that a child who declined is left out. */
export function isAboutTreatment(audience: string): boolean {
  return audience === 'model' || audience === 'school';
}

/** Refuses a text that no channel of the site could carry as its author wrote it. */
export async function sourceOf(context: Context, values: Draft): Promise<Source | null> {
  const { audience, templateId, title, body } = values;
  if (readersOf(audience) === 'staff') {
    return null;
  }
  const { sms, webhook } = channelsFrom(process.env);
  const { viewer, deployment } = context.principal;
  const template = templateId === null ? undefined : await read(context, pushTemplate, templateId);
  const smsTemplate = (template?.body === body && template.smsTemplate) || undefined;
  if (sms && template?.smsTemplate && !smsTemplate) {
    refuseField(message.fields, 'body', [
      '短信只能按审核通过的模板原文发送。请恢复模板的内容，或不选这个模板',
      "An SMS goes only in its approved words. Restore the template's text, or choose no template",
    ]);
  }
  if (viewer && sms && !webhook && !smsTemplate) {
    refuseField(message.fields, 'templateId', [
      '本站通过短信联系家长，请选择填有短信模板编号的模板',
      'This site reaches guardians by SMS. Choose a template that has an SMS template id',
    ]);
  }
  const publicUrl = deployment?.publicUrl;
  if (!publicUrl && placeholdersIn(title + body).includes('link')) {
    refuseField(message.fields, placeholdersIn(body).includes('link') ? 'body' : 'title', [
      '本站没有设置公网地址（publicUrl），不能使用 {链接}',
      'This site has no public address (publicUrl), which {link} needs',
    ]);
  }
  return { name: template?.name, smsTemplate, smsVariables: template?.smsVariables, publicUrl };
}

interface Plan extends Pick<Reach, 'unfit'> {
  readonly recipients: Recipient[];
  /** Why it would reach nobody. A few long names must not hold up a whole school. */
  readonly hopeless?: Label;
}

export async function plan(
  context: Context,
  draft: Audience & Omit<Wording, 'title'>,
): Promise<Plan> {
  const found = await findRecipients(context, draft);
  const sms = channelFor(channelsFrom(process.env), draft.source?.smsTemplate)?.sms;
  if (!sms) {
    return { recipients: found, unfit: [] };
  }
  const recipients = found.map((each) =>
    Object.assign(each, { particulars: shortened(each.particulars, sms) }),
  );
  const problems = recipients
    .filter(isReachable)
    .map(({ phone, particulars, declined }): Label | undefined =>
      declined?.length && isAboutTreatment(draft.audience)
        ? ['家长不同意或已撤回同意', 'The guardian refused or withdrew']
        : smsProblem(sms, draft.body, phone, particulars),
    );
  const reasons = problems.filter((problem) => problem !== undefined);
  const unfit = [...groupedBy(reasons, ([words]) => words).values()].map((alike) => ({
    reason: alike[0],
    count: alike.length,
  }));
  return { recipients, unfit, hopeless: problems.every(Boolean) ? reasons[0] : undefined };
}

export async function reachOf(context: Context, draft: Draft): Promise<Reach> {
  const toStaff = readersOf(draft.audience) === 'staff';
  const template =
    toStaff || draft.templateId === null
      ? undefined
      : await read(context, pushTemplate, draft.templateId);
  const source = { smsTemplate: template?.smsTemplate ?? undefined };
  const { recipients, unfit } = await plan(context, {
    ...draft,
    body: template?.body ?? '',
    source,
  });
  const channels = channelsFrom(process.env);
  const channel = toStaff ? undefined : channelFor(channels, source.smsTemplate);
  const reachable = recipients.filter(isReachable);
  return {
    recipients: reachable.length,
    withoutPhone: recipients.length - reachable.length,
    declined: reachable.filter(({ declined }) => declined?.length).length,
    hasChannel: toStaff || channel !== undefined,
    bySms: channel?.sms !== undefined,
    unfit,
    waitsUntil: (channel && morningAfter(channels, new Date(draft.sendAt ?? Date.now()))) ?? null,
    sample: reachable[0]?.particulars ?? null,
  };
}

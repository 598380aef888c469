// The checks on a template, and its test send.
import { labelOf, today, type Label } from '@/config';
import { actionCall } from '@/engine/core/openapi/operations';
import type { RowOf, ValuesOf } from '@/engine/core/resource';
import { act, eachChange, type Behaviour, type Context } from '@/engine/server/gateway';
import { endpoint } from '@/engine/server/http/endpoint';
import { countAttempt, type Limit } from '@/engine/server/http/limits';
import { idIn } from '@/engine/server/http/request';
import { accepted, Code, Refusal, refuseField } from '@/engine/server/refusal';
import { PARENT_PAGES } from '@/features/families/calls';
import { answers } from '@/resources/delivery';
import { pushTemplate } from '@/resources/pushTemplate';
import {
  placeholderProblem,
  placeholdersIn,
  sampleParticulars,
  shortened,
  variableNames,
} from '../calls';
import { channelFor, channelsFrom, letterOf } from './channels';
import { refuseTitleOrBody, regionOfAuthor } from './compose';

type Template = ValuesOf<typeof pushTemplate>;

function namesProblem({ body, smsVariables }: Template): Label | undefined {
  const [names, wanted] = [variableNames(body, smsVariables), placeholdersIn(body)];
  if (names.length !== wanted.length) {
    return [
      `内容中有${wanted.length}个占位符，请按顺序各填一个变量名，用逗号分隔`,
      `The text has ${wanted.length} placeholders. Name each in order, with commas between`,
    ];
  }
  const isSound = (name: string, at: number): boolean =>
    /^[a-z]\w*$/i.test(name) && wanted[names.indexOf(name)] === wanted[at];
  return names.every(isSound)
    ? undefined
    : [
        '变量名以字母开头，只含字母、数字和下划线；不同的占位符不能同名',
        'A name is a letter and then letters, digits or _. Two placeholders cannot share one',
      ];
}

function refuseUnfitForSms(values: Template): void {
  const hasLink = placeholdersIn(values.body).includes('link');
  refuseField(
    pushTemplate.fields,
    'body',
    hasLink
      ? [
          '短信变量不能是链接。请删去 {链接}，把固定的网址写在模板里送审',
          'An SMS variable cannot be a link. Remove {link}, and have a fixed address approved as part of the text',
        ]
      : undefined,
  );
  refuseField(pushTemplate.fields, 'smsVariables', namesProblem(values));
}

export const templateBehaviour: Behaviour<typeof pushTemplate> = {
  complete: eachChange(async (context, { values, before }) => {
    const readers = values.smsTemplate || values.reminds ? 'guardians' : undefined;
    refuseTitleOrBody(values, (text) => placeholderProblem(text, readers));
    if (values.smsTemplate) {
      refuseUnfitForSms(values);
    }
    return before ? values : { ...values, ...regionOfAuthor(context) };
  }),
};

/** A test goes to any phone at any hour, and costs money. */
const TESTS: Limit = {
  kind: 'testSend',
  attempts: 10,
  minutes: 60,
  message: (minutes) => [
    `试发过于频繁，请${minutes}分钟后再试`,
    `Too many test sends. Try again in ${minutes} minutes`,
  ],
};

async function sendSample(
  { db, principal }: Context,
  { name, title, body, smsTemplate, smsVariables }: RowOf<typeof pushTemplate>,
  phone: string,
): Promise<string> {
  const channels = channelsFrom(process.env);
  const channel = channelFor(channels, smsTemplate);
  if (!channel) {
    throw new Refusal(
      Code.conflict,
      channels.sms
        ? ['请先填写短信模板编号', 'Give the template its SMS template id first']
        : ['本站尚未接入短信或网关，请联系运维人员', 'This site has no channel. Ask the operator'],
    );
  }
  await countAttempt(db, TESTS, String(principal.accountId));
  const link = `${principal.deployment?.publicUrl ?? ''}${PARENT_PAGES.lookup}`;
  const sample = sampleParticulars(([chinese]) => chinese, today());
  const source = { name, smsTemplate: smsTemplate ?? undefined, smsVariables };
  const values = channel.sms ? shortened(sample, channel.sms) : { ...sample, link };
  const letter = letterOf({ title, body, source }, phone, values);
  const { answer, detail } = await channel.send(letter);
  if (answer !== 'accepted') {
    const [zh, en] = labelOf(answers, answer);
    const code = detail ? ` (${detail})` : '';
    throw new Refusal(Code.conflict, [`试发未获确认：${zh}${code}`, `Not confirmed: ${en}${code}`]);
  }
  return letter.body;
}

/** In place of the generated call, whose transaction would stay open while the network is awaited. */
export const testSend = endpoint({
  ...actionCall(pushTemplate, 'test'),
  async handle(call) {
    const { requestId: _unused, ...given } = call.body;
    const { phone } = accepted(pushTemplate.actions.test?.fields ?? {}, given);
    const row = await act(call, pushTemplate, idIn(call, pushTemplate), 'test', { phone });
    return { ...row, sent: await sendSample(call, row, String(phone)) };
  },
});

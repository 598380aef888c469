// Whom a message would go to, asked and told before it is sent.
import { formatTime } from '../../../config/calendar';
import type { Label } from '../../../config/label';
import { call } from '../../../dataProvider/client';
import { validate } from '../../../engine/core/record';
import type { Values } from '../../../engine/core/resource';
import { confirm } from '../../../engine/web/feedback';
import { say } from '../../../engine/web/i18n/say';
import { audienceFields } from '../../../resources/message';
import { PUSH_CALLS, readersOf, type Reach } from '../calls';

/** The form's audience, once it is complete. */
export function audienceIn(typed: Values): Values | undefined {
  const { values, problems } = validate(audienceFields, typed);
  return Object.keys(problems).length === 0 ? values : undefined;
}

export function askReach(audience: Values | undefined): Promise<Reach> {
  return call('POST', PUSH_CALLS.reach, { body: audience, quiet: true });
}

/** The reach in words, a sentence for each thing that the sender should know. */
export function describeReach(
  { recipients, withoutPhone, hasChannel }: Reach,
  values: Values,
): string {
  const sentences: Label[] = [
    readersOf(values.audience) === 'staff'
      ? [`将以站内通知发给 ${recipients} 位员工。`, `Staff who will get a notice: ${recipients}.`]
      : [
          `接收人：${recipients} 名儿童的家长。`,
          `Children whose guardians it is for: ${recipients}.`,
        ],
  ];
  if (withoutPhone > 0) {
    sentences.push([
      `另有 ${withoutPhone} 名儿童没有家长电话，收不到。`,
      `Further children with no phone on record, who are left out: ${withoutPhone}.`,
    ]);
  }
  if (!hasChannel) {
    sentences.push([
      '本站尚未接入短信或微信网关，家长不会收到消息，请联系运维人员。',
      'This site has no SMS or WeChat gateway, so no guardian will get it. Ask the operator.',
    ]);
  }
  return sentences.map(say).join(say(['', ' ']));
}

/** Counts once more, since what has gone out cannot be called back. */
export async function confirmSending(values: Values): Promise<'create' | 'cancel'> {
  const reach = await askReach(audienceIn(values));
  if (reach.recipients === 0) {
    // The server says why not, beside the field.
    return 'create';
  }
  const time = typeof values.sendAt === 'string' && formatTime(values.sendAt);
  const agreed = await confirm({
    title: say(time ? [`于 ${time} 发送？`, `Send at ${time}?`] : ['立即发送？', 'Send now?']),
    message: describeReach(reach, values),
    ok: say(time ? ['定时发送', 'Schedule'] : ['发送', 'Send']),
  });
  return agreed ? 'create' : 'cancel';
}

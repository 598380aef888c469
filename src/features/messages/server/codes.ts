// One-off codes that prove a phone. They are asked for, so they go at once, by night too.
import { Code, Refusal } from '@/engine/server/refusal';
import { channelFor, channelsFrom, letterOf } from './channels';

const BODY = '您的验证码是{code}，请勿告诉他人。';

export function canSendCodes(): boolean {
  const channels = channelsFrom(process.env);
  return channelFor(channels, channels.codeTemplate) !== undefined;
}

/** Refuses if the code surely did not go. It waits on the network: call it outside any transaction. */
export async function sendCode(phone: string, code: string): Promise<void> {
  const channels = channelsFrom(process.env);
  const smsTemplate = channels.codeTemplate;
  const reply = await channelFor(channels, smsTemplate)?.send({
    ...letterOf({ title: '验证码', body: BODY, source: { smsTemplate } }, phone, {}),
    body: BODY.replace('{code}', code),
    values: { code },
    smsVariables: [['code', code]],
  });
  if (reply?.answer !== 'accepted' && reply?.answer !== 'silent') {
    throw new Refusal(Code.conflict, [
      '验证码未能发出，请稍后再试',
      'The code could not be sent. Try again later',
    ]);
  }
}

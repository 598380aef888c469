// One-off codes that prove a phone. They are asked for, so they go at once, by night too.
import { randomUUID } from 'node:crypto';
import { Code, Refusal } from '@/engine/server/refusal';
import { post, webhookFrom } from './webhook';

export function canSendCodes(): boolean {
  return webhookFrom(process.env) !== undefined;
}

/** Refuses if the code surely did not go. It waits on the network: call it outside any transaction. */
export async function sendCode(phone: string, code: string): Promise<void> {
  const webhook = webhookFrom(process.env);
  const body = `您的验证码是${code}，请勿告诉他人。`;
  const payload = {
    id: randomUUID(),
    messageId: 0,
    phone,
    title: '验证码',
    body,
    values: { code },
  };
  const reply = webhook && (await post(webhook, payload));
  if (reply?.answer !== 'accepted' && reply?.answer !== 'silent') {
    throw new Refusal(Code.conflict, [
      '验证码未能发出，请稍后再试',
      'The code could not be sent. Try again later',
    ]);
  }
}

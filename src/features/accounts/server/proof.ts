// Asks a signed-in user for their password or a code again, before a change to how they sign in.
import type { Label } from '@/config';
import { codeProblem, passwordProblem } from '@/engine/core/credentials';
import type { Call } from '@/engine/server/http/endpoint';
import { Code, Refusal } from '@/engine/server/refusal';
import { guess, guesserAt } from './lockout';
import { matchesHash } from './passwords';
import { accountSession } from './sessions';

export const WRONG_CODE: Label = [
  '验证码不正确或已用过。请等下一个验证码，并核对手机的时间',
  "The code is wrong or already used. Wait for the next one, and check your phone's clock",
];

/** These problems name their field already, so each is used as the answer's message unchanged. */
export function refuseIf(
  name: string,
  problem: Label | undefined,
  code: Code = Code.invalid,
): void {
  if (problem) {
    throw new Refusal(code, problem, { problems: { [name]: problem } });
  }
}

/** Failures count as they would at this browser's sign-in. */
async function guessInSession<Outcome>(
  call: Call,
  check: () => Promise<Outcome>,
): Promise<Outcome> {
  const { account, device } = accountSession(call);
  return guess(call.db, await guesserAt(call.db, account.phone, device), check);
}

export async function demandPassword(
  call: Call,
  name: string,
  password: string,
  wrong: Label,
): Promise<void> {
  refuseIf(name, passwordProblem(password));
  const { hash } = accountSession(call).account;
  const isRight = await guessInSession(call, () => matchesHash(password, hash));
  refuseIf(name, isRight ? undefined : wrong);
}

/** Gives what `check` made of the code. */
export async function demandCode<Outcome>(
  call: Call,
  code: string,
  check: () => Promise<Outcome | undefined>,
): Promise<Outcome> {
  refuseIf('code', codeProblem(code));
  const outcome = await guessInSession(call, check);
  refuseIf('code', outcome ? undefined : WRONG_CODE);
  return outcome as Outcome;
}

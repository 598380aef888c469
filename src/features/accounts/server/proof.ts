// Asks a signed-in user to prove again who they are.
import type { Label } from '@/config';
import type { Call } from '@/engine/server/http/endpoint';
import { refuseProblems } from '@/engine/server/refusal';
import { tryPassword } from './passwords';
import { accountSession } from './sessions';

export async function demandPassword(
  call: Call,
  name: string,
  password: string,
  wrong: Label,
): Promise<void> {
  const { account } = accountSession(call);
  const isRight = await tryPassword(call.db, account.phone, password, account.hash);
  refuseProblems(isRight ? {} : { [name]: wrong });
}

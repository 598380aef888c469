// The recovery key. The browser makes it, and sends only its public half.
import { NOTHING, orNull, shape, textsOf } from '@/engine/core/openapi/schemas';
import { BACKUP_JOB, type RecoveryKey } from '@/engine/core/wire';
import { isPublicKey } from '@/engine/server/backup/encryption';
import { recall, remember } from '@/engine/server/backup/state';
import { takeTurn } from '@/engine/server/database';
import { inTransaction } from '@/engine/server/gateway';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { parseTexts } from '@/engine/server/http/request';
import { makeDue } from '@/engine/server/jobs';
import { Code, Refusal, refuseProblems } from '@/engine/server/refusal';
import { SYSTEM_CALLS } from '../calls';
import { announce, demandOwnPassword, SUPER_ADMINS } from './superAdmins';

async function setKey(call: Call): Promise<void> {
  const { publicKey, replaces, password } = parseTexts(call.body, [
    'publicKey',
    'replaces',
    'password',
  ]);
  if (!(await isPublicKey(publicKey))) {
    refuseProblems({
      publicKey: ['须为 age1 开头的公钥', 'Must be a public key that starts with age1'],
    });
  }
  await demandOwnPassword(call, password);
  await inTransaction(call, async (context) => {
    const { db } = context;
    await takeTurn(db, 'recovery key');
    const present = (await recall(db, 'key'))?.publicKey ?? '';
    if (present === publicKey) {
      return;
    }
    // Or two admins would each trust a key of their own, and one of them in vain.
    if (present !== replaces) {
      throw new Refusal(Code.conflict, [
        '另一位管理员刚刚生成了恢复密钥，您的这份不会启用。请关闭后查看',
        'Another admin has just made a recovery key, so yours is not in use. Close this and look',
      ]);
    }
    await remember(db, 'key', { publicKey, madeAt: new Date().toISOString() });
    await announce(
      context,
      'makeKey',
      ['生成了新的恢复密钥', 'made a new recovery key'],
      publicKey,
    );
    // So that there is at once a backup which this key opens.
    await makeDue(db, BACKUP_JOB);
  });
  void call.installation.keeper.tidy();
}

export const keyEndpoints: readonly Endpoint[] = [
  endpoint({
    path: SYSTEM_CALLS.key,
    summary: ['恢复密钥的公钥', "The recovery key's public half"],
    access: SUPER_ADMINS,
    answer: orNull(shape<RecoveryKey>('RecoveryKey')),
    handle: ({ db }) => recall(db, 'key'),
  }),
  endpoint({
    method: 'PUT',
    path: SYSTEM_CALLS.key,
    summary: ['启用新的恢复密钥', 'Set the recovery key, naming the one that it replaces'],
    access: SUPER_ADMINS,
    body: textsOf(['publicKey', 'password'], ['replaces']),
    answer: NOTHING,
    handle: setKey,
  }),
];

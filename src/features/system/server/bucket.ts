// Sets up the bucket that backups are copied to, and says how the copies stand.
import { basename } from 'node:path';
import type { Label } from '@/config';
import { NOTHING, textsOf } from '@/engine/core/openapi/schemas';
import { tryBucket } from '@/engine/server/backup/copies';
import { latestBackup } from '@/engine/server/backup/keeper';
import { copiesIn, recall, remember, type BucketSettings } from '@/engine/server/backup/state';
import type { Database } from '@/engine/server/database';
import { inTransaction } from '@/engine/server/gateway';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { parseTexts } from '@/engine/server/http/request';
import { Code, Refusal, refuseProblems } from '@/engine/server/refusal';
import { SYSTEM_CALLS, type BucketStatus } from '../calls';
import { announce, demandOwnPassword, SUPER_ADMINS } from './superAdmins';

export async function bucketStatus(db: Database): Promise<BucketStatus | null> {
  const bucket = await recall(db, 'bucket');
  if (!bucket) {
    return null;
  }
  const { url, region, accessKey, paused } = bucket;
  const [copies, latest] = [await copiesIn(db, bucket), await latestBackup(db)];
  const last = copies.find(({ done }) => done);
  const { done, error = null } =
    copies.find(({ name }) => name === basename(latest?.file ?? '')) ?? {};
  const copy = done ? 'succeeded' : error ? 'failed' : 'waiting';
  const lastCopy = last ? { name: last.name, at: last.at } : null;
  return { url, region, accessKey, paused, lastCopy, copy, error };
}

const NOT_AN_ADDRESS: Label = [
  '请填写存储桶的地址，如 https://backups.s3.example.org，不带密码和参数',
  "Give the bucket's address, such as https://backups.s3.example.org, without a password or a query",
];
const NOT_A_WORD: Label = [
  '须为1到200位字母、数字或符号',
  'Must be 1 to 200 letters, digits or signs',
];

function settingsIn(
  given: Record<'url' | 'region' | 'accessKey' | 'secretKey', string>,
): BucketSettings {
  const url = given.url.trim().replace(/\/+$/, '');
  const words = {
    region: given.region.trim() || 'us-east-1',
    accessKey: given.accessKey.trim(),
    secretKey: given.secretKey.trim(),
  };
  const problems: Record<string, Label> = {};
  if (!/^https?:\/\/[^\s@?#]{1,300}$/.test(url) || !URL.canParse(url)) {
    problems.url = NOT_AN_ADDRESS;
  }
  for (const [name, word] of Object.entries(words)) {
    if (!/^[\x21-\x7e]{1,200}$/.test(word)) {
      problems[name] = NOT_A_WORD;
    }
  }
  refuseProblems(problems);
  return { url, ...words };
}

async function setBucket(call: Call): Promise<void> {
  const given = parseTexts(call.body, ['url', 'region', 'accessKey', 'secretKey', 'password']);
  const bucket = settingsIn(given);
  if (!(await recall(call.db, 'key'))) {
    throw new Refusal(Code.conflict, [
      '请先生成恢复密钥：只有加密的备份才能离开服务器',
      'Make a recovery key first: only encrypted backups may leave the server',
    ]);
  }
  await demandOwnPassword(call, given.password);
  await tryBucket(bucket).catch(({ message }: Error) => {
    throw new Refusal(Code.invalid, [
      `试写存储桶未成功，设置未保存。请检查地址、地域和密钥。详情：${message}`,
      `The trial failed, and nothing was saved. Check the address, region and keys. ${message}`,
    ]);
  });
  await inTransaction(call, async (context) => {
    const { db } = context;
    await remember(db, 'bucket', bucket);
    // What failed under the former settings is tried again at once.
    for (const { error, ...copy } of await copiesIn(db, bucket)) {
      if (error) {
        await remember(db, `copy ${bucket.url} ${copy.name}`, {
          ...copy,
          at: new Date(0).toISOString(),
        });
      }
    }
    await announce(
      context,
      'setBucket',
      ['设置了备份存储桶', 'set the bucket for backups'],
      bucket.url,
    );
  });
  void call.installation.keeper.tidy();
}

async function stopCopies(call: Call): Promise<void> {
  await demandOwnPassword(call, parseTexts(call.body, ['password']).password);
  await inTransaction(call, async (context) => {
    const bucket = await recall(context.db, 'bucket');
    if (bucket) {
      await remember(context.db, 'bucket', undefined);
      await announce(
        context,
        'stopCopies',
        ['停止了备份的复制', 'stopped copying backups'],
        bucket.url,
      );
    }
  });
}

export const bucketEndpoints: readonly Endpoint[] = [
  endpoint({
    method: 'PUT',
    path: SYSTEM_CALLS.bucket,
    summary: ['设置备份存储桶', 'Set the bucket that backups are copied to'],
    access: SUPER_ADMINS,
    body: textsOf(['url', 'accessKey', 'secretKey', 'password'], ['region']),
    answer: NOTHING,
    handle: setBucket,
  }),
  endpoint({
    method: 'POST',
    path: SYSTEM_CALLS.stopCopies,
    summary: ['停止复制备份', 'Stop copying backups'],
    access: SUPER_ADMINS,
    body: textsOf(['password']),
    answer: NOTHING,
    handle: stopCopies,
  }),
];

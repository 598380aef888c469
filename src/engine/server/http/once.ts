// Repeating a write's `requestId` repeats its answer, not the write.
import { createCipheriv, createDecipheriv, createHmac, hash } from 'node:crypto';
import { eq, lt, sql } from 'drizzle-orm';
import type { Label } from '@/config';
import { described, TEXT } from '../../core/openapi/schemas';
import type { Values } from '../../core/resource';
import { answeredRequest, type Database } from '../database';
import { inPlannedTransaction, inTransaction, type Context, type Write } from '../gateway';
import { Code, Refusal, refuseProblems } from '../refusal';
import type { Call, Declared, UserEndpoint } from './endpoint';

const KEPT_DAYS = 30;

// An answer may hold a one-time password. It is stored under a key made from the request id, and
// the id only as a hash, so the table alone gives nothing away. No key is used twice.
const CIPHER = 'aes-256-ctr';
const ZERO_IV = Buffer.alloc(16);

function seal(secret: Buffer, answer: unknown): string {
  return createCipheriv(CIPHER, secret, ZERO_IV)
    .update(Buffer.from(JSON.stringify(answer ?? null)))
    .toString('base64');
}

function unseal(secret: Buffer, sealed: string): unknown {
  return JSON.parse(createDecipheriv(CIPHER, secret, ZERO_IV).update(sealed, 'base64').toString());
}

/** Runs `write` on the call's body, unless this user already has under the same `requestId`. */
export function once(
  outer: Call,
  route: string,
  write: (context: Context, values: Values) => Promise<unknown>,
): Promise<unknown> {
  const { requestId = outer.query.requestId, ...values } = outer.body;
  return onceUnder(outer, requestId, [route, outer.path, values], (context) =>
    write(context, values),
  );
}

/** As `once`, for a write whose `content` is not a call's body. */
export function onceUnder(
  outer: Context,
  requestId: unknown,
  content: unknown,
  write: (context: Context) => Promise<unknown>,
): Promise<unknown> {
  if (requestId === undefined || requestId === null) {
    return write(outer);
  }
  if (typeof requestId !== 'string' || !/^[\x21-\x7e]{1,128}$/.test(requestId)) {
    refuseProblems({
      requestId: ['须为1到128位字母、数字或符号', 'Must be 1 to 128 letters, digits or signs'],
    });
  }
  const secret = hash('sha256', JSON.stringify([outer.principal.accountId, requestId]), 'buffer');
  const key = hash('sha256', secret.toString('hex'));
  const fingerprint = createHmac('sha256', secret).update(JSON.stringify(content)).digest('hex');
  const thisRequest = eq(answeredRequest.key, key);
  return inTransaction(outer, async (context) => {
    const { db } = context;
    // If the same request is still running, it holds the key, and this insert waits for its outcome.
    const [claimed] = await db
      .insert(answeredRequest)
      .values({ key, fingerprint, sealedAnswer: '' })
      .onConflictDoNothing()
      .returning();
    const [earlier] = claimed
      ? [claimed]
      : await db.select().from(answeredRequest).where(thisRequest);
    const answered = earlier?.sealedAnswer ? unseal(secret, earlier.sealedAnswer) : undefined;
    if (earlier?.fingerprint !== fingerprint) {
      const reason: Label = [
        '此前的提交已保存成功，本次内容与之不同，未再保存。请返回列表查看',
        'An earlier try of this request was saved, with other content. Check the list',
      ];
      throw new Refusal(Code.conflict, reason, { earlier: answered });
    }
    if (earlier.sealedAnswer) {
      return answered;
    }
    const answer = await write(context);
    await db
      .update(answeredRequest)
      .set({ sealedAnswer: seal(secret, answer) })
      .where(thisRequest);
    return answer;
  });
}

export const REQUEST_ID = {
  requestId: described(
    { ...TEXT, maxLength: 128 },
    'Repeating it repeats the answer, and not the write',
  ),
};

interface Writing<Data> {
  readonly write: (context: Context, values: Values, call: Call) => Promise<NoInfer<Data>>;
}

/** A signed-in user's write, which a `requestId` makes safe to repeat. A POST unless it says otherwise. */
export function writeEndpoint<Data>({
  method = 'POST',
  write,
  ...declared
}: Declared<Data> & Writing<Data>): UserEndpoint {
  return {
    ...declared,
    method,
    query: REQUEST_ID,
    handle: (call) =>
      once(call, `${method} ${declared.path}`, (context, values) => write(context, values, call)),
  };
}

interface Planning<Data> {
  readonly plan: (context: Context, call: Call) => Promise<Write<NoInfer<Data>>>;
}

/** As `writeEndpoint`, for long work that takes no values. See `inPlannedTransaction`. */
export function plannedEndpoint<Data>({
  method = 'POST',
  plan,
  ...declared
}: Declared<Data> & Planning<Data>): UserEndpoint {
  return {
    ...declared,
    method,
    query: REQUEST_ID,
    handle: (call) =>
      inPlannedTransaction<unknown>(
        call,
        (context) => plan(context, call),
        ({ db }, write) => once({ ...call, db }, `${method} ${declared.path}`, write),
      ),
  };
}

export async function forgetOldRequests(db: Database): Promise<void> {
  const cutOff = sql`now() - make_interval(days => ${KEPT_DAYS})`;
  await db.delete(answeredRequest).where(lt(answeredRequest.createdAt, cutOff));
}

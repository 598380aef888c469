// What became of each SMS: the service pushes receipts, and the server asks for those that are late.
import { createHash, timingSafeEqual } from 'node:crypto';
import { and, eq, isNotNull, lte, ne, or, sql, type SQL } from 'drizzle-orm';
import { idsOf } from '@/config';
import { listOf, objectOf, TEXT } from '@/engine/core/openapi/schemas';
import { columnsNamed, hasId, tableOf, type Database } from '@/engine/server/database';
import { readAll, type Context } from '@/engine/server/gateway';
import type { Route } from '@/engine/server/http/routes';
import type { Job, JobContext } from '@/engine/server/jobs';
import { Code, noPermission, Refusal } from '@/engine/server/refusal';
import { delivery } from '@/resources/delivery';
import { PUSH_CALLS } from '../calls';
import { channelsFrom } from './channels';
import { changeDeliveries, deliveryColumn, givenUp, isOpen, type Delivery } from './deliveries';
import { AT_ONCE, finishMessages, isBeingSent } from './sending';
import { safeCode, type Receipt, type Sms } from './sms';

const MINUTE_MS = 60_000;
/** Past the quarter of an hour in which Aliyun would still take a request that was held up. */
const SURELY_LISTED_MS = 20 * MINUTE_MS;
/** How near its attempt a receipt must be, if only the phone ties the two together. */
const NEAR_MS = 5 * MINUTE_MS;
/** An SMS that the service cannot be asked about keeps its message open for this long. */
const OPEN_FOR_MS = 120 * MINUTE_MS;
/** Carriers give up after three days. */
const ASK_FOR_MS = 3 * 24 * 60 * MINUTE_MS;

const isAwaited = isNotNull(deliveryColumn('checkAt'));

/** A receipt counts once, and only for the attempt that awaits it. */
function store(db: Database, which: SQL | undefined, receipt: Receipt): Promise<void> {
  const { outcome, serial, code } = receipt;
  return changeDeliveries(db, and(which, isAwaited), {
    outcome,
    answer: 'accepted',
    detail: safeCode(code),
    inDoubt: false,
    nextAt: null,
    ...(serial && { serial: serial.slice(0, 100) }),
    ...(outcome !== 'accepted' && { checkAt: null }),
  });
}

/** With no id of ours on it, a receipt is this row's if nothing else can account for it. */
async function byElimination(
  context: Context,
  row: Delivery,
  receipts: readonly Receipt[],
): Promise<Receipt | undefined> {
  const toSamePhone = and(eq(deliveryColumn('phone'), row.phone), ne(deliveryColumn('id'), row.id));
  const others = await readAll(context, delivery, toSamePhone);
  const unclaimed = receipts.filter(
    ({ key, serial, time = NaN }) =>
      !key &&
      Math.abs(time - Date.parse(row.triedAt ?? '')) < NEAR_MS &&
      !others.some((other) => other.serial === serial),
  );
  const isRivalled = others.some(({ checkAt, serial }) => checkAt && !serial);
  const [only, another] = unclaimed;
  // A failure may be an earlier attempt's or a code's, and would let this one be sent again.
  return !isRivalled && !another && only?.outcome === 'delivered' ? only : undefined;
}

async function lookFor(context: Context, sms: Sms | undefined, row: Delivery): Promise<void> {
  const { db } = context;
  const thisOne = and(hasId(delivery, [row.id]), eq(deliveryColumn('key'), row.key), isAwaited);
  const triedAt = new Date(row.triedAt ?? 0);
  const age = Date.now() - triedAt.getTime();
  const canAsk = sms?.name === row.channel && row.phone !== null && age < ASK_FOR_MS;
  // The error is dropped, since it may quote the phone. The row is looked for again later.
  const receipts = canAsk
    ? await sms.receiptsOf(String(row.phone), triedAt).catch(() => undefined)
    : undefined;
  const receipt =
    receipts?.find(({ key, serial }) => key === row.key || (serial && serial === row.serial)) ??
    (receipts && !row.serial ? await byElimination(context, row, receipts) : undefined);
  if (receipt) {
    return store(db, thisOne, receipt);
  }
  if (receipts && sms?.listsAll && age > SURELY_LISTED_MS) {
    const neverTaken = { inDoubt: false, checkAt: null };
    const wasGivenUp = eq(deliveryColumn('outcome'), 'unconfirmed');
    await changeDeliveries(db, and(thisOne, isOpen), neverTaken);
    await changeDeliveries(db, and(thisOne, wasGivenUp), { ...neverTaken, outcome: 'failed' });
  } else if (!canAsk || !sms.listsAll || age > OPEN_FOR_MS) {
    await changeDeliveries(db, and(thisOne, isOpen), givenUp('failed'));
  }
  if (!canAsk) {
    await changeDeliveries(db, thisOne, { checkAt: null });
  }
}

async function lookForAllDue(context: JobContext): Promise<void> {
  const { db, signal } = context;
  const { sms } = channelsFrom(process.env);
  const due = await db
    .select({ id: sql<number>`${deliveryColumn('id')}` })
    .from(tableOf(delivery))
    // A site with no service has only to let go of those that keep a message open.
    .where(and(lte(deliveryColumn('checkAt'), sql`now()`), sms ? undefined : isBeingSent))
    .orderBy(deliveryColumn('checkAt'));
  while (due.length > 0 && !signal.aborted) {
    const batch = and(hasId(delivery, idsOf(due.splice(0, AT_ONCE))), isAwaited);
    // Each wait is as long as all before it.
    await changeDeliveries(db, batch, {
      checkAt: sql`now() + greatest(now() - ${deliveryColumn('triedAt')}, interval '2 minutes')`,
    });
    const rows = await readAll(context, delivery, batch);
    await Promise.all(rows.map((row) => lookFor(context, sms, row)));
  }
  await finishMessages(context);
}

export const readReceipts: Job = {
  name: 'readReceipts',
  label: ['查询短信回执', 'Ask for SMS receipts'],
  schedule: '* * * * *',
  run: lookForAllDue,
};

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function receiptsIn(sms: Sms, body: unknown): Receipt[] {
  try {
    return sms.pushed.parse(JSON.parse(String(body).replaceAll('\\u0000', '')));
  } catch {
    throw new Refusal(Code.invalid, ['不是短信回执的格式', 'This is no list of SMS receipts']);
  }
}

/** Our own id finds a delivery whose answer was lost, or has yet to be stored. */
async function storePushed(db: Database, receipts: readonly Receipt[]): Promise<void> {
  const isAmong = (name: 'serial' | 'key'): SQL =>
    sql`${deliveryColumn(name)} = any(${sql.param(receipts.flatMap((one) => one[name] || []))}::text[])`;
  const rows = await db
    .select(columnsNamed(delivery, ['id', 'key', 'serial']))
    .from(tableOf(delivery))
    .where(and(isAwaited, or(isAmong('serial'), isAmong('key'))));
  for (const { id, key, serial } of rows) {
    const receipt = receipts.find((one) => (one.key ? one.key === key : one.serial === serial));
    if (receipt) {
      await store(db, and(hasId(delivery, [Number(id)]), eq(deliveryColumn('key'), key)), receipt);
    }
  }
}

/** Neither service signs its pushes, so the path is the secret. */
export const pushedReceipts: Route = {
  method: 'POST',
  path: PUSH_CALLS.receipts,
  summary: ['短信服务商推送回执', 'The SMS service pushes its receipts'],
  access: 'key',
  params: { secret: TEXT },
  body: listOf({ description: "A receipt, in the service's own form" }),
  bare: 'application/json',
  answer: objectOf({}),
  async handle(request, _reply, { db }) {
    const { sms, receiptSecret } = channelsFrom(process.env);
    const { secret } = request.params as { secret: string };
    if (!sms || !receiptSecret || !timingSafeEqual(digest(secret), digest(receiptSecret))) {
      throw noPermission();
    }
    await storePushed(db, receiptsIn(sms, request.body));
    return sms.acknowledgement;
  },
};

// One attempt at one delivery, and what its reply makes of it.
import { and, eq, sql } from 'drizzle-orm';
import type { Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import type { Context } from '@/engine/server/gateway';
import { delivery, type Outcome } from '@/resources/delivery';
import { fillIn } from '../calls';
import { letterOf, smsProblem, type Channel } from './channels';
import {
  changeDeliveries,
  deliveryColumn,
  givenUp,
  isOpen,
  waitingFor,
  withOutcome,
  type Delivery,
  type Message,
} from './deliveries';
import type { Reply } from './letter';
import { linkFor } from './links';
import { isAboutTreatment } from './plan';

/** After each attempt. The last wait is only for a server that dies during the last attempt. */
export const WAIT_MINUTES = [1, 5, 30, 120, 5];
export const MAX_ATTEMPTS = WAIT_MINUTES.length;

const DAY_SECONDS = 86_400;
/** After this long a wait does use up an attempt, so that every delivery ends. */
const PATIENCE_MS = 3 * DAY_SECONDS * 1000;

function outcomeAfter({ answer }: Reply, attempts: number, inDoubt: boolean): Outcome {
  if (answer === 'accepted') {
    return answer;
  }
  if (answer !== 'refused' && answer !== 'blocked' && attempts < MAX_ATTEMPTS) {
    return 'retrying';
  }
  return inDoubt ? 'unconfirmed' : 'failed';
}

/** `row` is as it was before the attempt. */
function changesAfter({ sms }: Channel, row: Delivery, reply: Reply): Values {
  const { answer, detail, serial, waitSeconds } = reply;
  const isFree =
    waitSeconds !== undefined &&
    Date.now() - Date.parse(row.queuedAt ?? row.createdAt) < PATIENCE_MS;
  const attempts = row.attempts + (isFree ? 0 : 1);
  const inDoubt = row.inDoubt || answer === 'silent';
  // A second SMS would be a second text on the phone. Only a receipt can say what became of this one.
  const isLost = sms && answer === 'silent' && !sms.listsAll;
  const outcome = isLost ? 'unconfirmed' : outcomeAfter(reply, attempts, inDoubt);
  const wait = Math.min(Math.max(waitSeconds ?? 0, 1), DAY_SECONDS);
  const wasNotTaken = sms && answer !== 'accepted' && answer !== 'silent';
  return {
    answer,
    detail,
    serial: serial?.slice(0, 100) || null,
    outcome,
    inDoubt,
    attempts,
    ...(waitSeconds !== undefined && { nextAt: sql`now() + make_interval(secs => ${wait})` }),
    ...(outcome !== 'retrying' && { nextAt: null }),
    // The service may list a refused attempt too, which must not pass for the next one's receipt.
    ...(wasNotTaken && { checkAt: null, key: sql`gen_random_uuid()` }),
  };
}

/** Why an SMS is not even tried. */
function obstacle({ sms }: Channel, sent: Message, row: Delivery): Values | undefined {
  const particulars = row.particulars ?? {};
  if (sms && particulars.declined && isAboutTreatment(sent.audience)) {
    return { outcome: 'declined' };
  }
  const problem = sms && smsProblem(sms, sent.body, row.phone, particulars);
  return problem && { outcome: 'failed', answer: 'unfit', detail: problem.join(' / ') };
}

export async function tryOnce(
  context: Context,
  channel: Channel,
  sent: Message,
  row: Delivery,
): Promise<void> {
  const { db } = context;
  const thisOne = hasId(delivery, [row.id]);
  const isCurrent = and(isOpen, eq(deliveryColumn('attempts'), row.attempts + 1));
  const link = await linkFor(context, sent, row);
  const untried = link === null ? { outcome: 'needless' } : obstacle(channel, sent, row);
  if (untried) {
    const { attempts, inDoubt, triedAt } = row;
    const asBefore = { attempts, inDoubt, triedAt, nextAt: null, checkAt: null };
    const doubt = inDoubt && { outcome: 'unconfirmed' };
    return changeDeliveries(db, and(thisOne, isCurrent), { ...asBefore, ...untried, ...doubt });
  }
  const reply = await channel.send({
    ...letterOf(sent, row.phone ?? '', { ...row.particulars, link }),
    id: String(row.key),
    messageId: sent.id,
    name: row.name,
    title: fillIn(row.title, { link }),
    body: fillIn(row.body, { link }),
  });
  // A stalled server may report after a later attempt has begun. Then only an acceptance is stored,
  // and not even that if a receipt has come first.
  const applies =
    reply.answer === 'accepted'
      ? and(
          eq(deliveryColumn('key'), row.key),
          withOutcome(sent.id, ['waiting', 'retrying', 'unconfirmed', 'failed']),
        )
      : isCurrent;
  await changeDeliveries(db, and(thisOne, applies), changesAfter(channel, row, reply));
  if (reply.answer === 'blocked') {
    const { answer, detail } = reply;
    await changeDeliveries(db, waitingFor(sent.id), { ...givenUp('failed'), answer, detail });
  }
}

// The guardians' calls. A response that matches a child and one that does not get the same answer,
// in the same time, under the same limits, and their private links behave alike until the exam.
import { setTimeout as sleep } from 'node:timers/promises';
import { enumeration } from '@/config';
import { choice, data, text, type Fields } from '@/engine/core/fields';
import type { Values } from '@/engine/core/resource';
import { inTransaction, readMany, type Context } from '@/engine/server/gateway';
import type { OpenCall } from '@/engine/server/http/endpoint';
import { countAttempt, type Limit } from '@/engine/server/http/limits';
import { onceUnder } from '@/engine/server/http/once';
import { limitedNetwork } from '@/engine/server/http/request';
import { newToken } from '@/engine/server/http/token';
import { accepted, Code, Refusal, refuseField } from '@/engine/server/refusal';
import { caseForParents, disclose, isSameName } from '@/features/families/server';
import type { Case, Model } from '@/features/visits/calls';
import { consentResponse } from '@/resources/consentResponse';
import { model as models } from '@/resources/model';
import {
  CLAIM_TEXTS,
  NO_PROOF,
  signatureProblem,
  type Answer,
  type Claim,
  type Invitation,
  type Receipt,
  type Received,
  type Withdrawal,
} from '../calls';
import {
  classKey,
  deadCode,
  digest,
  hasEnded,
  holderContext,
  openClass,
  tokenIn,
  type Opened,
} from './classes';
import { askedField, heading, keptLetter, letterRead, loadLetter } from './letter';
import { pupilsOf, type Attempt } from './matching';
import {
  addClaimed,
  addSigned,
  heldBy,
  lockHeld,
  toSigned,
  whoseIs,
  withdraw,
  type Held,
  type Said,
} from './responses';

const { fields } = consentResponse;

export const CLAIM_FIELDS = {
  ...CLAIM_TEXTS,
  relation: { ...fields.relation, required: true },
  previous: text(['此前回执的令牌', "The token of this guardian's earlier response"], { max: 32 }),
};

export const ANSWER_FIELDS = {
  letterVersion: { ...fields.letterVersion, required: true },
  treatment: fields.treatment,
  keepData: { ...fields.keepData, required: true },
  contraindications: fields.contraindications,
  requestId: text(['请求编号', 'Request id'], { max: 128 }),
};

const SIGNATURE = { signature: data(['签名', 'Signature']) };

export const WITHDRAWAL_FIELDS = {
  of: choice(
    ['撤回内容', 'What is withdrawn'],
    enumeration(['treatment', '操作', 'Treatment'], ['data', '保存信息', 'Keeping the data']),
    { required: true },
  ),
};

function parse(model: Model, { signature, ...body }: Values, more: Fields = {}): Answer & Values {
  const values = accepted({ ...more, ...ANSWER_FIELDS, ...askedField(model) }, body);
  refuseField(SIGNATURE, 'signature', signatureProblem(signature));
  return { ...values, signature } as unknown as Answer & Values;
}

function saidIn({ treatment, keepData, contraindications, signature }: Answer): Said {
  return { treatment, keepData, contraindications, signature };
}

/** Longer than a matched response's extra work takes. */
const LEAST_MS = 150;

export function inEvenTime<Result>(work: Promise<Result>): Promise<Result> {
  const due = sleep(LEAST_MS);
  return work.finally(() => due);
}

/** A double tap, or a repeat after a lost answer, has the same body. Its signature makes it a secret. */
function onceFor<Result>(
  context: Context,
  call: OpenCall,
  write: (context: Context) => Promise<Result>,
): Promise<Result> {
  const id = digest(JSON.stringify([tokenIn(call), call.body]));
  return onceUnder(context, id, null, write) as Promise<Result>;
}

function ended(): Refusal {
  return new Refusal(Code.notFound, [
    '本次活动已结束，不再接收回执。如有需要，请联系学校或检查医院',
    'This visit is over, and takes no more answers. Ask the school or the examining hospital',
  ]);
}

export async function openForGuardians(call: OpenCall): Promise<Opened> {
  const opened = await openClass(call, 'parent');
  if (hasEnded(opened.model)) {
    throw ended();
  }
  return opened;
}

export async function invitation(opened: Opened, { language }: OpenCall): Promise<Invitation> {
  const letterIn = await loadLetter(opened.context, opened.model);
  return { ...(await heading(opened, language)), letter: letterIn(language) };
}

function floodLimit(attempts: number): Limit {
  return {
    kind: 'consent',
    attempts,
    minutes: 30,
    message: (minutes) => [
      `当前网络提交本班回执的次数过多。请换用手机流量或其他网络，或${minutes}分钟后再试`,
      `Too many answers for this class from your network. Use mobile data or another network, or try again in ${minutes} min`,
    ],
  };
}

/**
 * Counted by class and address, so nobody spends another's share. One phone is stopped long before
 * its address, which the class's other guardians may be using too.
 */
async function countResponse(
  { db }: Context,
  one: Opened,
  { network, pupils }: Attempt,
  { deviceKey }: OpenCall,
): Promise<void> {
  // In steps, so that it does not tell the size of an ordinary class.
  const share = 150 * Math.max(1, Math.ceil(pupils.length / 75));
  const subject = classKey(one) + network;
  await countAttempt(db, floodLimit(share), digest(`${subject} ${deviceKey}`));
  await countAttempt(db, floodLimit(share * 4), digest(subject));
}

const PER_RECEIPT: Limit = {
  kind: 'receipt',
  attempts: 10,
  minutes: 60,
  message: (minutes) => [
    `更改次数过多，请${minutes}分钟后再试。撤回不受限制`,
    `Too many changes. Try again in ${minutes} min. You can still withdraw`,
  ],
};

/** Whether a link's response is of the same class's code, child and guardian as a new claim. */
function isSameClaim({ response, signature }: Held, claim: Claim, { modelId }: Opened): boolean {
  return (
    signature.askedById === modelId &&
    isSameName(response.name, claim.name) &&
    isSameName(response.guardianName ?? '', claim.guardianName)
  );
}

export async function respond(opened: Opened, call: OpenCall): Promise<Received> {
  const { context, model } = opened;
  const answer = parse(model, call.body, CLAIM_FIELDS);
  const { name, phoneDigits, birthDate, guardianName, relation } = answer;
  const claim = { name, phoneDigits, birthDate, guardianName, relation } as Claim;
  if (!phoneDigits && !birthDate) {
    refuseField(CLAIM_FIELDS, 'phoneDigits', NO_PROOF);
  }
  const network = limitedNetwork(call.ip);
  return onceFor(context, call, async (system) => {
    const attempt = { claim, network, pupils: await pupilsOf(system, opened) };
    // In the transaction: a response waits for the disk once, and a repeat costs no share.
    await countResponse(system, opened, attempt, call);
    const letter = await letterRead(system, model, answer.letterVersion);
    const previous = typeof answer.previous === 'string' ? answer.previous : '';
    const held = previous && (await heldBy(system, previous));
    const earlier = held && isSameClaim(held, claim, opened) && (await lockHeld(system, previous));
    const token = earlier ? previous : newToken();
    const signing = { said: saidIn(answer), letter, token, askedById: model.id };
    await addClaimed(system, signing, opened, attempt, earlier || undefined);
    return { token };
  });
}

export async function openReceipt(call: OpenCall): Promise<Held> {
  const held = await heldBy(holderContext(call, 'parent'), tokenIn(call));
  if (!held) {
    throw deadCode();
  }
  return held;
}

/** The model whose code was scanned, while it takes answers. */
async function askingModel(system: Context, { signature }: Held): Promise<Model | undefined> {
  const [model] = await readMany(system, models, [signature.askedById]);
  return model && !hasEnded(model) ? model : undefined;
}

/**
 * A link that was signed after the exam opens no result. Otherwise the answer would show whether
 * it matched, and a classmate's parent who knows the proof could read the findings.
 */
function resultOf({ response, signature }: Held, call: OpenCall): Promise<Case | undefined> {
  return caseForParents(call, signature.late ? null : response.caseId);
}

/** The case whose result a private link opens. */
export async function caseOfReceipt(call: OpenCall, token: string): Promise<Case> {
  const row = await resultOf(await openReceipt({ ...call, path: { token } }), call);
  if (!row) {
    throw deadCode();
  }
  return row;
}

export async function toReceipt(held: Held, call: OpenCall): Promise<Receipt> {
  const system = holderContext(call, 'parent');
  const model = await askingModel(system, held);
  const row = await resultOf(held, call);
  return {
    report: row ? await disclose(row, call) : null,
    ...toSigned(held, await keptLetter(system, held.response.letterVersion)),
    current: model ? (await loadLetter(system, model))(call.language) : null,
  };
}

export async function changeAnswer(held: Held, call: OpenCall): Promise<Receipt> {
  const [context, token] = [holderContext(call, 'parent'), tokenIn(call)];
  const model = await askingModel(context, held);
  if (!model) {
    throw ended();
  }
  const answer = parse(model, call.body);
  await countAttempt(call.db, PER_RECEIPT, digest(token));
  await onceFor(context, call, async (system) => {
    const letter = await letterRead(system, model, answer.letterVersion);
    const { response, row } = await lockHeld(system, token);
    const signing = { said: saidIn(answer), letter, token, askedById: model.id };
    const match = row ? { row } : { mismatch: response.mismatch };
    await addSigned(system, signing, whoseIs(response), match, response);
  });
  return toReceipt(await openReceipt(call), call);
}

/** It has no limit and no last day, and outlives the class's code. */
export async function withdrawAnswer(call: OpenCall): Promise<Receipt> {
  const { of } = accepted(WITHDRAWAL_FIELDS, call.body) as unknown as Withdrawal;
  await inTransaction(holderContext(call, 'parent'), async (system) =>
    withdraw(system, await lockHeld(system, tokenIn(call)), of),
  );
  return toReceipt(await openReceipt(call), call);
}

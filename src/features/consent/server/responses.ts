// Stores what guardians sign, and what they later change or withdraw through their private link.
import { desc, eq } from 'drizzle-orm';
import { pick } from '@/config';
import { isExamined } from '@/dental/case';
import type { Values } from '@/engine/core/resource';
import { hasId, takeTurn } from '@/engine/server/database';
import {
  addMany,
  assign,
  inTransaction,
  read,
  readLocked,
  readMany,
  type Context,
} from '@/engine/server/gateway';
import { newToken } from '@/engine/server/http/token';
import { decideAbout, findMarked, type DecisionKind } from '@/engine/server/ledger';
import type { Case } from '@/features/visits/calls';
import { consentResponse } from '@/resources/consentResponse';
import { model as models } from '@/resources/model';
import type { Answer, Claim, ConsentResponse, Letter, Signed, Withdrawal } from '../calls';
import { deadCode, digest, type Class, type Opened } from './classes';
import { keepLetter, loadLetter, schoolTypeIn } from './letter';
import { matchClaim, pupilsOf, type Attempt, type Match } from './matching';
import { agrees, changingResponses, lockCase, placeOf, setStatus, tellOfErasure } from './standing';
import { consentSignature } from './tables';

export type Said = Omit<Answer, 'letterVersion' | 'requestId'>;

type Signature = typeof consentSignature.$inferSelect;

export interface Held {
  readonly response: ConsentResponse;
  readonly signature: Signature;
}

/** The latest response that was sent through a private link. */
export async function heldBy(system: Context, token: string): Promise<Held | undefined> {
  const [signature] = await system.db
    .select()
    .from(consentSignature)
    .where(eq(consentSignature.tokenHash, digest(token)))
    .orderBy(desc(consentSignature.responseId))
    .limit(1);
  const [response] = await readMany(
    system,
    consentResponse,
    signature ? [signature.responseId] : [],
  );
  return signature && response && { response, signature };
}

interface Locked {
  readonly response: ConsentResponse;
  readonly row: Case | undefined;
}

/** The case is locked before its response, and looked for again if staff have just linked it. */
async function lockResponse(system: Context, { id, caseId }: ConsentResponse): Promise<Locked> {
  const row = await lockCase(system, caseId);
  const [response] = await readLocked(system, consentResponse, hasId(consentResponse, [id]));
  if (!response) {
    throw deadCode();
  }
  return response.caseId === caseId ? { response, row } : lockResponse(system, response);
}

export async function lockHeld(system: Context, token: string): Promise<Held & Locked> {
  await takeTurn(system.db, `receipt ${digest(token)}`);
  const held = await heldBy(system, token);
  if (!held) {
    throw deadCode();
  }
  return { ...held, ...(await lockResponse(system, held.response)) };
}

export function toSigned({ response, signature }: Held, letter: Letter): Signed {
  return {
    ...(pick(response, 'guardianName', 'relation', 'keepData') as Pick<
      Signed,
      'guardianName' | 'relation' | 'keepData'
    >),
    ...pick(response, 'name', 'treatment', 'contraindications', 'withdrawnAt', 'erasureAsked'),
    signedAt: response.createdAt,
    signature: signature.strokes,
    letter,
  };
}

export interface Signing {
  readonly said: Said;
  readonly letter: Letter;
  readonly token: string;
  readonly askedById: number;
}

async function recordWithdrawal(system: Context, id: number, of: Withdrawal['of']): Promise<void> {
  await decideAbout(system.db, WITHDRAWALS[of], consentResponse, [id]);
}

/** `whose` holds the claim and its class. `earlier` is the same guardian's, and is replaced. */
export function addSigned(
  system: Context,
  { said: { signature: strokes, ...said }, letter, token, askedById }: Signing,
  whose: Values,
  { row, mismatch }: Match,
  earlier?: ConsentResponse,
): Promise<void> {
  return changingResponses(system, row, async () => {
    const erasureAsked = said.keepData === 'refused';
    const [responseId = 0] = await addMany(system, consentResponse, [
      {
        ...whose,
        ...said,
        ...(row ? { ...placeOf(row), status: 'counted' } : { status: 'unmatched', mismatch }),
        source: 'phone',
        erasureAsked,
        letterVersion: letter.version,
      },
    ]);
    await keepLetter(system, letter);
    const held = row && earlier?.caseId === row.id ? await heldBy(system, token) : undefined;
    const late = held?.signature.late ?? (row !== undefined && isExamined(row));
    await system.db
      .insert(consentSignature)
      .values({ responseId, tokenHash: digest(token), askedById, late, strokes });
    if (earlier) {
      const replaced = { status: 'replaced', erasureAsked: false };
      await assign(system, consentResponse, [earlier], replaced, 'update');
      if (agrees(earlier) && said.treatment === 'refused') {
        await recordWithdrawal(system, earlier.id, 'treatment');
      }
      if (erasureAsked) {
        await recordWithdrawal(system, earlier.id, 'data');
      }
    }
  });
}

/** Whom a response is from and about, for the next one through the same link. */
export function whoseIs(response: ConsentResponse): Values {
  return {
    ...pick(response, 'name', 'guardianName', 'relation', 'phoneDigits', 'birthDate'),
    ...pick(response, 'modelId', 'grade', 'className', 'schoolType', 'formerCaseId'),
  };
}

export async function addClaimed(
  system: Context,
  signing: Signing,
  one: Class & Pick<Opened, 'model'>,
  attempt: Attempt,
  earlier?: Locked,
): Promise<void> {
  const match = earlier?.row ? { row: earlier.row } : await matchClaim(system, one, attempt);
  const schoolType = match.row ? null : await schoolTypeIn(system, one.model);
  const whose = { ...attempt.claim, ...pick(one, 'modelId', 'grade', 'className'), schoolType };
  await addSigned(system, signing, whose, match, earlier?.response);
}

/** Stores a valid response as if it had come from a phone, and gives its private link's token. */
export function storeResponse(
  outer: Context,
  one: Class,
  claim: Claim,
  said: Said,
): Promise<string> {
  return inTransaction(outer, async (system) => {
    const model = await read(system, models, one.modelId);
    const letterIn = await loadLetter(system, model);
    const signing = { said, letter: letterIn('zh'), token: newToken(), askedById: one.modelId };
    const attempt = { claim, network: '', pupils: await pupilsOf(system, one) };
    await addClaimed(system, signing, { ...one, model }, attempt);
    return signing.token;
  });
}

/** Gives whether there was anything to withdraw. */
export async function withdraw(
  system: Context,
  { response, row }: Locked,
  of: Withdrawal['of'],
  at: Date = new Date(),
): Promise<boolean> {
  if (of === 'data' ? response.erasureAsked : !agrees(response)) {
    return false;
  }
  // Before the case's own decision, so that a restore finds the response still counting.
  await recordWithdrawal(system, response.id, of);
  if (of === 'data') {
    await assign(system, consentResponse, [response], { erasureAsked: true }, 'update');
    await (row && tellOfErasure(system, row));
  } else {
    await changingResponses(system, row, async () => {
      await assign(
        system,
        consentResponse,
        [response],
        { withdrawnAt: at.toISOString() },
        'update',
      );
      // A withdrawal is heard even if the yes had been replaced or overruled.
      await setStatus(system, row ? [response] : [], 'counted');
    });
  }
  return true;
}

function withdrawals(name: string, summary: string, of: Withdrawal['of']): DecisionKind {
  return {
    name,
    summary,
    async replay(system, { subject, at }) {
      const ids = await findMarked(system.db, consentResponse, [subject]);
      const [found] = await readMany(system, consentResponse, ids);
      return found
        ? withdraw(system, await lockResponse(system, found), of, new Date(at / 1000))
        : false;
    },
  };
}

export const WITHDRAWALS = {
  treatment: withdrawals('response', 'Consent responses withdrawn again', 'treatment'),
  data: withdrawals('keeping', 'Requests for erasure made again', 'data'),
};

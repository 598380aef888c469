// Guardians' private links: how one is given, opened, revoked and erased.
import { and, eq, gt, inArray, isNull, lt, notExists, sql, type SQL } from 'drizzle-orm';
import { idsOf, plainText } from '@/config';
import type { Sighting } from '@/dental/matching';
import { columnOf, hasId, tableOf, takeTurn, type Database } from '@/engine/server/database';
import {
  inTransaction,
  read,
  readAll,
  readableScope,
  record,
  removeMany,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import type { Call, OpenCall } from '@/engine/server/http/endpoint';
import { idIn } from '@/engine/server/http/request';
import { newToken } from '@/engine/server/http/token';
import { decide, type DecisionKind } from '@/engine/server/ledger';
import { accepted, Code, Refusal } from '@/engine/server/refusal';
import { takeTurnToMatch } from '@/features/visits/server';
import { hospital } from '@/resources/hospital';
import { signUp } from '@/resources/signUp';
import { guardianContext } from './guardianBookings';
import {
  checkPhone,
  countSignIn,
  forgetPhones,
  hashed,
  PHONE_FIELD,
  SIGN_IN_FIELDS,
  type Claim,
} from './phones';
import { clinicIn, findClinic, type ClinicRow } from './showcase';
import { guardian, holding, phoneCode, type Guardian } from './tables';

/** A link's life from its last sign-in, and from the last time that it took something. */
export const KEPT_DAYS = { signIn: 30, taking: 400 } as const;

export function keptFor(days: number): SQL {
  return sql`greatest(${guardian.expiresAt}, now() + make_interval(days => ${days}))`;
}

export const unexpired = gt(guardian.expiresAt, sql`now()`);

/** An unproved phone is never looked up, so it finds nothing of anybody's. */
async function linkFor(db: Database, hospitalId: number, claim: Claim): Promise<Guardian> {
  const same = and(eq(guardian.hospitalId, hospitalId), eq(guardian.phone, claim.phone));
  const [known] = claim.proved
    ? await db
        .select()
        .from(guardian)
        .where(and(same, eq(guardian.proved, true), unexpired))
    : [];
  const values = { token: newToken(), hospitalId, ...claim, expiresAt: sql`now()` };
  return known ?? ((await db.insert(guardian).values(values).returning())[0] as Guardian);
}

/** Gives the token. A WeChat account keeps what it took for as long as it keeps its phone. */
export function admit(
  call: OpenCall,
  hospitalId: number,
  claim: Claim,
  wechat?: string,
): Promise<string> {
  return call.db.transaction(async (db) => {
    await takeTurn(db, `guardians of ${hospitalId}`);
    const [bound] = wechat
      ? await db
          .update(guardian)
          .set({ wechat: null })
          .where(and(eq(guardian.hospitalId, hospitalId), eq(guardian.wechat, wechat), unexpired))
          .returning()
      : [];
    const earlier = bound?.phone === claim.phone ? bound : undefined;
    const { id, token } = earlier && !claim.proved ? earlier : await linkFor(db, hospitalId, claim);
    if (earlier) {
      await db.update(holding).set({ guardianId: id }).where(eq(holding.guardianId, earlier.id));
    }
    const expiresAt = keptFor(earlier ? KEPT_DAYS.taking : KEPT_DAYS.signIn);
    await db.update(guardian).set({ wechat, expiresAt }).where(eq(guardian.id, id));
    return token;
  });
}

export async function signIn(call: OpenCall): Promise<string> {
  const { id } = await clinicIn(call);
  const { phone, code } = accepted(SIGN_IN_FIELDS, call.body);
  await countSignIn(call);
  return admit(call, id, await checkPhone(call, id, String(phone), code as string | null));
}

/** A guardian at their clinic. */
export interface Visitor extends Guardian {
  readonly clinic: ClinicRow;
}

export async function visitorIn(call: OpenCall): Promise<Visitor> {
  const { token = '' } = call.path;
  const [row] = /^\w+$/.test(token)
    ? await call.db
        .select()
        .from(guardian)
        .where(and(eq(guardian.token, token), unexpired))
    : [];
  const clinic = row && (await findClinic(call, row.hospitalId));
  if (!clinic) {
    throw new Refusal(Code.notFound, [
      '链接无效或已失效，请联系诊所',
      'This link is wrong or no longer works. Ask the clinic',
    ]);
  }
  return { ...row, clinic };
}

/**
 * Guardians' writes take turns with each other and with erasures, so a double tap finds the first
 * tap's row, and the limits hold in a race. The link is read again, since it may have gone meanwhile.
 */
export function asVisitor<Result>(
  call: OpenCall,
  work: (context: Context, visitor: Visitor) => Promise<Result>,
): Promise<Result> {
  return inTransaction(guardianContext(call), async (context) => {
    await takeTurnToMatch(context, context.principal.edition);
    return work(context, await visitorIn({ ...call, db: context.db }));
  });
}

export const revokedGuardians: DecisionKind = {
  name: 'guardian',
  summary: "Guardians' links revoked again",
  async replay({ db }, { subject }) {
    const isRevoked = sql`encode(sha256(convert_to(${guardian.token}, 'UTF8')), 'hex') = ${subject}`;
    return (await db.delete(guardian).where(isRevoked).returning()).length > 0;
  },
};

function noteRevoked(db: Database, rows: readonly Guardian[]): Promise<void> {
  const subjects = rows.map(({ token }) => ({ subject: hashed(token) }));
  return decide(db, revokedGuardians, subjects);
}

/** For a link that has got into other hands. */
export function renewLink(call: OpenCall): Promise<string> {
  return asVisitor(call, async ({ db }, visitor) => {
    const token = newToken();
    await db.update(guardian).set({ token }).where(eq(guardian.id, visitor.id));
    await noteRevoked(db, [visitor]);
    return token;
  });
}

async function revoke({ db }: Context, where: SQL | undefined): Promise<number> {
  const gone = await db.delete(guardian).where(where).returning();
  await noteRevoked(db, gone);
  return gone.length;
}

/** Staff end all of a phone's links at their clinic. What was taken through them stays. */
export function revokeGuardian(call: Call): Promise<number> {
  return inTransaction(call, async (context) => {
    const { id } = await read(context, hospital, idIn(call, hospital));
    const phone = String(accepted(PHONE_FIELD, call.body).phone);
    await record(context, hospital, 'revokeLink', [{ rowId: id }]);
    const isTheirs = and(eq(guardian.hospitalId, id), eq(guardian.phone, phone));
    return context.principal.edition === 'business' ? revoke(context, isTheirs) : 0;
  });
}

/** A child's records, as an erasure has found them. */
type Sighted = readonly Pick<Sighting, 'name' | 'guardianPhone'>[];

function phonesOf(records: Sighted): string[] {
  return [...new Set(records.flatMap(({ guardianPhone }) => guardianPhone ?? []))];
}

/** The ids of the child's sign-ups in the admin's scope. One of another name is a sibling's. */
export async function signUpsOf(context: Context, records: Sighted): Promise<number[]> {
  const names = new Set(records.map(({ name }) => plainText(name)));
  const held = inArray(columnOf(signUp, 'guardianPhone'), phonesOf(records));
  const where = and(readableScope(signUp, context.principal), held);
  const rows = await readAll(unrestricted(context), signUp, where);
  return idsOf(rows.filter(({ name }) => names.has(plainText(name))));
}

/** Call it once the child's bookings are gone: a link that still holds any is a sibling's, and stays. */
export async function eraseGuardians(context: Context, records: Sighted): Promise<void> {
  const { db, principal } = context;
  const phones = phonesOf(records);
  if (principal.edition === 'business' && phones.length > 0) {
    await removeMany(
      unrestricted(context),
      signUp,
      hasId(signUp, await signUpsOf(context, records)),
    );
    const clinics = await db
      .select({ id: sql<number>`id` })
      .from(tableOf(hospital))
      .where(readableScope(hospital, principal));
    const inScope = inArray(guardian.hospitalId, idsOf(clinics));
    const ofChildren = and(eq(holding.guardianId, guardian.id), isNull(holding.issuedId));
    const isIdle = notExists(db.select().from(holding).where(ofChildren));
    await revoke(context, and(inScope, inArray(guardian.phone, phones), isIdle));
    await forgetPhones(db, phones);
  }
}

export async function forgetExpiredGuardians(db: Database): Promise<void> {
  await db.delete(guardian).where(lt(guardian.expiresAt, sql`now()`));
  await db.delete(phoneCode).where(lt(phoneCode.expiresAt, sql`now()`));
}

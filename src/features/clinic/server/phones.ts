// Proves a guardian's phone by a code, within limits that bound the SMS bill.
import { hash, randomInt } from 'node:crypto';
import { and, eq, gt, inArray, lt, sql } from 'drizzle-orm';
import type { Label } from '@/config';
import { text } from '@/engine/core/fields';
import type { Database } from '@/engine/server/database';
import type { OpenCall } from '@/engine/server/http/endpoint';
import {
  countAttempt,
  excuseAttempt,
  forgetAttempts,
  type Limit,
} from '@/engine/server/http/limits';
import { limitedNetwork } from '@/engine/server/http/request';
import { accepted, Code, Refusal, refuseField } from '@/engine/server/refusal';
import { canSendCodes, sendCode } from '@/features/messages/server';
import { phone as phoneField } from '@/resources/coupon';
import { clinicIn } from './showcase';
import { phoneCode } from './tables';

export const PHONE_FIELD = { phone: phoneField };

export const SIGN_IN_FIELDS = {
  ...PHONE_FIELD,
  code: text(['验证码', 'Code'], { format: 'digits', min: 6, max: 6 }),
};

export const DAY = 24 * 60;

export function limit(kind: string, attempts: number, minutes: number, [zh, en]: Label): Limit {
  const message = (left: number): Label => {
    const hours = Math.ceil(left / 60);
    const wait = left > 60 ? [`${hours}小时`, `${hours} h`] : [`${left}分钟`, `${left} min`];
    return [
      `${zh}，请${wait[0]}后再试，或致电诊所`,
      `${en}. Try again in ${wait[1]}, or telephone the clinic`,
    ];
  };
  return { kind: `guardian ${kind}`, attempts, minutes, message };
}

const BUSY_ADDRESS: Label = ['当前网络的请求过多', 'Too many requests came from this network'];
const BUSY_PHONE: Label = ['该手机号的请求过多', 'Too many requests named this phone'];

const CODES_BY_ADDRESS = limit('codes by address', 20, DAY, BUSY_ADDRESS);
const CODES_A_MINUTE = limit('codes a minute', 1, 1, ['验证码刚刚发出', 'A code has just gone']);
const CODES_BY_PHONE = limit('codes by phone', 5, DAY, BUSY_PHONE);
const CODES_BY_CLINIC = limit('codes by clinic', 500, DAY, [
  '诊所今天的验证码已发完',
  "The clinic's codes for today are used up",
]);
const SIGN_INS_BY_ADDRESS = limit('sign-ins by address', 60, 60, BUSY_ADDRESS);
const UNPROVED_BY_PHONE = limit('links by phone', 5, 60, BUSY_PHONE);
const BUSY_DAY: Label = ['今天预约或改期的次数过多', 'Too many bookings or moves today'];
/** By whether the phone is proved, so that a stranger who types it cannot use up its owner's. */
export const BOOKINGS_A_DAY = {
  proved: limit('bookings', 10, DAY, BUSY_DAY),
  unproved: limit('unproved bookings', 10, DAY, BUSY_DAY),
};

const CODE_MINUTES = 10;
const GUESSES = 5;

export function hashed(...parts: readonly (string | number)[]): string {
  return hash('sha256', parts.join(' '));
}

export async function sendPhoneCode(call: OpenCall): Promise<void> {
  const clinic = await clinicIn(call);
  const phone = String(accepted(PHONE_FIELD, call.body).phone);
  if (!canSendCodes()) {
    throw new Refusal(Code.conflict, [
      '本站未开通短信，无需验证码',
      'This site sends no SMS, so no code is needed',
    ]);
  }
  const counts = [
    [CODES_BY_ADDRESS, limitedNetwork(call.ip)],
    [CODES_A_MINUTE, hashed(phone)],
    [CODES_BY_PHONE, hashed(phone)],
    [CODES_BY_CLINIC, String(clinic.id)],
  ] as const;
  const code = String(randomInt(1e6)).padStart(6, '0');
  // In one transaction, so that a request which one limit refuses uses up no other.
  await call.db.transaction(async (db) => {
    for (const [each, subject] of counts) {
      await countAttempt(db, each, subject);
    }
    const expiresAt = sql`now() + make_interval(mins => ${CODE_MINUTES})`;
    const set = { code: hashed(clinic.id, phone, code), tries: 0, expiresAt };
    await db
      .insert(phoneCode)
      .values({ phone: hashed(phone), ...set })
      .onConflictDoUpdate({ target: phoneCode.phone, set });
  });
  try {
    await sendCode(phone, code);
  } catch (error) {
    // The stored code goes too, or each failure would buy more guesses for nothing.
    await call.db.delete(phoneCode).where(eq(phoneCode.phone, hashed(phone)));
    for (const [each, subject] of counts.slice(1)) {
      await excuseAttempt(call.db, each, subject);
    }
    throw error;
  }
}

export function countSignIn({ db, ip }: OpenCall): Promise<void> {
  return countAttempt(db, SIGN_INS_BY_ADDRESS, limitedNetwork(ip));
}

export interface Claim {
  readonly phone: string;
  readonly proved: boolean;
}

/** Where codes can be sent, it refuses a phone without its code. A code works once. */
export async function checkPhone(
  { db }: OpenCall,
  clinicId: number,
  phone: string,
  code: string | null,
): Promise<Claim> {
  if (!canSendCodes()) {
    await countAttempt(db, UNPROVED_BY_PHONE, hashed(phone));
    return { phone, proved: false };
  }
  refuseField(SIGN_IN_FIELDS, 'code', code ? undefined : ['请输入验证码', 'Enter the code']);
  const ofPhone = eq(phoneCode.phone, hashed(phone));
  // Counted before it is checked, so guesses sent at once get no extra tries.
  const counted = await db
    .update(phoneCode)
    .set({ tries: sql`${phoneCode.tries} + 1` })
    .where(and(ofPhone, lt(phoneCode.tries, GUESSES), gt(phoneCode.expiresAt, sql`now()`)))
    .returning();
  const isRight = and(ofPhone, eq(phoneCode.code, hashed(clinicId, phone, code ?? '')));
  const used = counted.length > 0 ? await db.delete(phoneCode).where(isRight).returning() : [];
  if (used.length === 0) {
    refuseField(SIGN_IN_FIELDS, 'code', [
      '不正确或已失效，请核对或重新获取',
      'Wrong, or no longer valid. Check it, or ask for another',
    ]);
  }
  return { phone, proved: true };
}

/** A phone's hash is as good as the phone, since there are so few phones to try. */
export async function forgetPhones(db: Database, phones: readonly string[]): Promise<void> {
  const hashes = phones.map((phone) => hashed(phone));
  await db.delete(phoneCode).where(inArray(phoneCode.phone, hashes));
  const daily = Object.values(BOOKINGS_A_DAY);
  for (const each of [CODES_A_MINUTE, CODES_BY_PHONE, UNPROVED_BY_PHONE, ...daily]) {
    await forgetAttempts(db, each, ...hashes);
  }
}

// Signs a guardian in from a clinic's mini-program. WeChat's addresses carry secrets, so no error of
// `fetch` and no text of WeChat's is passed on or logged.
import { and, eq, isNull, or, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { Label } from '@/config';
import { text } from '@/engine/core/fields';
import { columnOf, tableOf } from '@/engine/server/database';
import type { OpenCall } from '@/engine/server/http/endpoint';
import { accepted, Code, fieldRefusal, Refusal } from '@/engine/server/refusal';
import { settingsFrom } from '@/engine/server/runtime/settings';
import { miniProgram } from '@/resources/miniProgram';
import { admit, KEPT_DAYS, keptFor, unexpired } from './guardians';
import { checkPhone, countSignIn, hashed, SIGN_IN_FIELDS } from './phones';
import { clinicIn, is } from './showcase';
import { guardian } from './tables';

export const WECHAT_FIELDS = {
  appId: text(['AppID', 'App ID'], { required: true, max: 64 }),
  loginCode: text(['微信登录凭证', 'The code from wx.login'], { required: true, max: 200 }),
  phoneCode: text(['微信手机号凭证', 'The code from getPhoneNumber'], { max: 200 }),
  phone: { ...SIGN_IN_FIELDS.phone, required: false },
  code: SIGN_IN_FIELDS.code,
};

type Asked = Record<'appId' | 'loginCode', string> &
  Record<'phoneCode' | 'phone' | 'code', string | null>;

const SETTINGS = z.object({
  ORAL_HEALTH_WECHAT_URL: z.url({ protocol: /^https?$/, error: 'Give an http or https address' }),
});

export function wechatBase(): string {
  const given = settingsFrom(process.env, SETTINGS, "WeChat's settings");
  return given?.ORAL_HEALTH_WECHAT_URL.replace(/\/$/, '') ?? 'https://api.weixin.qq.com';
}

const ANSWER = z.object({
  errcode: z.number().optional(),
  openid: z.string().optional(),
  access_token: z.string().optional(),
  phone_info: z.object({ purePhoneNumber: z.string(), countryCode: z.coerce.string() }).optional(),
});

type Answer = z.output<typeof ANSWER>;

const TIMEOUT_MS = 8000;
const SPENT_CODE = new Set([40029, 40163]);
const STALE_TOKEN = new Set([40001, 40014, 42001]);
const TOO_OFTEN = 45011;

async function ask(path: string, query: Record<string, string>, body?: object): Promise<Answer> {
  try {
    const response = await fetch(`${wechatBase()}${path}?${new URLSearchParams(query)}`, {
      ...(body && {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(body),
      }),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return ANSWER.parse(await response.json());
  } catch {
    throw new Refusal(Code.unavailable, [
      '无法连接微信，请稍后重试',
      'WeChat cannot be reached. Try again later',
    ]);
  }
}

function refusalOf({ errcode = 0 }: Answer, field: 'loginCode' | 'phoneCode'): Refusal {
  if (SPENT_CODE.has(errcode)) {
    const problem: Label = ['无效或已用过，请重试', 'Invalid or used already. Try again'];
    return fieldRefusal({ [field]: problem }, WECHAT_FIELDS);
  }
  return new Refusal(errcode === TOO_OFTEN ? Code.tooMany : Code.unavailable, [
    `微信拒绝了请求（错误码 ${errcode}）。请稍后重试；如仍不行，请管理员核对小程序的设置`,
    `WeChat refused (error ${errcode}). Try later; if it lasts, have an admin check the mini-program's settings`,
  ]);
}

interface App {
  readonly appid: string;
  readonly secret: string;
}

/** The clinic's own mini-program, or the platform's. The gateway never reads a secret back. */
async function findApp({ db }: OpenCall, clinicId: number, appid: string): Promise<App> {
  const owner = columnOf(miniProgram, 'hospitalId');
  const [row] = await db
    .select({ secret: sql<string>`${columnOf(miniProgram, 'secret')}` })
    .from(tableOf(miniProgram))
    .where(
      and(
        is(miniProgram, 'appId', appid),
        is(miniProgram, 'edition', 'business'),
        is(miniProgram, 'enabled', true),
        or(isNull(owner), eq(owner, clinicId)),
      ),
    );
  if (!row) {
    const problem: Label = [
      '不是该诊所已启用的小程序',
      'Not an enabled mini-program of this clinic',
    ];
    throw fieldRefusal({ appId: problem }, WECHAT_FIELDS);
  }
  return { appid, secret: row.secret };
}

/** WeChat gives the same access token again while it lasts, so none is kept. */
async function askPhone(app: App, code: string): Promise<Answer> {
  const grant = await ask('/cgi-bin/stable_token', {}, { grant_type: 'client_credential', ...app });
  const { access_token } = grant;
  return access_token ? ask('/wxa/business/getuserphonenumber', { access_token }, { code }) : grant;
}

async function phoneOf(app: App, code: string): Promise<string> {
  const first = await askPhone(app, code);
  const answer = STALE_TOKEN.has(first.errcode ?? 0) ? await askPhone(app, code) : first;
  if (!answer.phone_info) {
    throw refusalOf(answer, 'phoneCode');
  }
  const { countryCode, purePhoneNumber } = answer.phone_info;
  if (countryCode !== '86') {
    const problem: Label = ['须为中国大陆的手机号', 'Must be a phone of mainland China'];
    throw fieldRefusal({ phoneCode: problem }, WECHAT_FIELDS);
  }
  return purePhoneNumber;
}

/** The guardian's token, or null if this WeChat account has yet to give a phone. */
export async function signInByWechat(call: OpenCall): Promise<string | null> {
  const { id } = await clinicIn(call);
  const { appId, loginCode, phoneCode, phone, code } = accepted(WECHAT_FIELDS, call.body) as Asked;
  await countSignIn(call);
  const app = await findApp(call, id, appId);
  const query = { ...app, js_code: loginCode, grant_type: 'authorization_code' };
  const session = await ask('/sns/jscode2session', query);
  if (!session.openid) {
    throw refusalOf(session, 'loginCode');
  }
  const wechat = hashed(appId, session.openid);
  if (phoneCode) {
    return admit(call, id, { phone: await phoneOf(app, phoneCode), proved: true }, wechat);
  }
  if (phone) {
    return admit(call, id, await checkPhone(call, id, phone, code), wechat);
  }
  const [known] = await call.db
    .update(guardian)
    .set({ expiresAt: keptFor(KEPT_DAYS.signIn) })
    .where(and(eq(guardian.hospitalId, id), eq(guardian.wechat, wechat), unexpired))
    .returning();
  return known?.token ?? null;
}

// The demo's logins and invented names, picked by serial number so that every demo is the same.
import { eq } from 'drizzle-orm';
import type { Deployment } from '@/config';
import { shippedDeployments } from '@/config/deployments';
import type { Context } from '@/engine/server/gateway';
import {
  accountColumn,
  findAccount,
  DEMO_PASSWORD,
  hashPassword,
  storePassword,
  userPrincipal,
  type Account,
} from '@/features/accounts/server';

/** Numbers that begin with 128 pass the phone rule and belong to nobody. */
export function demoPhone(serial: number): string {
  return `128${String(serial).padStart(8, '0')}`;
}

export const DEMO_LOGINS = [
  'super admin, on any host',
  'area admin, Hangzhou',
  'hospital admin, Hangzhou',
  'doctor of that hospital',
  'doctor with the supervise flag',
  'hospital admin, Ningbo',
  'hospital admin, business edition (on business.localhost)',
].map((who, index) => ({ phone: demoPhone(index + 1), who }));

const SURNAMES = '陈林黄周吴徐孙胡朱高何沈郭马罗梁宋郑谢韩唐冯';
const GIVEN_NAMES = [
  ['文博', '志远', '浩然', '景明', '嘉树', '立诚', '思齐', '云帆', '承宇', '亦舟', '庆安'],
  ['雅琴', '静怡', '晓岚', '思颖', '婉清', '若溪', '佳宁', '慧敏', '书瑶', '悦心', '映雪'],
];
const SCHOOL_WORDS = [
  '青竹',
  '朝露',
  '星河',
  '兰溪',
  '望湖',
  '云杉',
  '启明',
  '金桂',
  '春晖',
  '白鹭',
  '新芽',
  '知行',
  '映荷',
];
const STREETS = ['杏林路', '青云街', '望江路', '学苑路', '银杏大道', '晨光街', '文澜路'];

function pick(items: ArrayLike<string> | undefined, serial: number): string {
  return items?.[serial % items.length] ?? '';
}

export function person(serial: number): { name: string; gender: number } {
  const gender = serial % 2;
  const surname = pick(SURNAMES, serial * 7 + Math.floor(serial / SURNAMES.length));
  return { name: surname + pick(GIVEN_NAMES[gender], serial * 3), gender };
}

export function schoolWord(serial: number): string {
  return pick(SCHOOL_WORDS, serial);
}

export function streetAddress(serial: number): string {
  return `${pick(STREETS, serial)}${((serial * 37) % 400) + 1}号`;
}

const CHILD_SYLLABLES = [
  ['子浩宇俊嘉一明睿天梓奕沐', '轩然航辰泽哲豪铭阳安恒'],
  ['欣诗雨思语若可梓依芷佳沐', '怡涵桐妍萱彤琪诺瑶宁晴'],
];

export function childName(serial: number, gender: number): string {
  const [first, second] = CHILD_SYLLABLES[gender] ?? [];
  const turn = Math.floor(serial / 2);
  return (
    pick(SURNAMES, serial * 7 + Math.floor(serial / 22)) +
    pick(first, turn * 5) +
    pick(second, turn * 3 + Math.floor(turn / 11))
  );
}

interface Visitor {
  readonly account: Account;
  readonly deployment: Deployment;
  readonly context: Context;
}

export async function demoAccount({ db }: Context, serial: number): Promise<Account> {
  const account = await findAccount(db, eq(accountColumn('phone'), demoPhone(serial)));
  if (!account) {
    throw new Error(`The demo has no account ${serial}.`);
  }
  return account;
}

/** A demo account, as if it had signed in to the named deployment. */
export async function visitor(system: Context, serial: number, site: string): Promise<Visitor> {
  const account = await demoAccount(system, serial);
  const deployment = shippedDeployments.find(({ name }) => name === site);
  if (!deployment) {
    throw new Error(`No deployment is named ${site}.`);
  }
  const context = { ...system, principal: userPrincipal(account, deployment) };
  return { account, deployment, context };
}

/** The password is public, so one cheap hash can serve all these accounts. */
export async function giveDemoPassword({ db }: Context, ids: readonly number[]): Promise<void> {
  const hash = await hashPassword(DEMO_PASSWORD, 8);
  for (const id of ids) {
    await storePassword(db, id, { hash, oneTime: false });
  }
}

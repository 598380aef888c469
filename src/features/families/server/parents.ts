// The calls that show a child's results to someone who has not signed in.
import { hash } from 'node:crypto';
import { and, eq, sql, type SQL } from 'drizzle-orm';
import { editionOf, groupedBy, plainText, searchForm, type Label } from '@/config';
import { isForParents, type Report } from '@/dental/report';
import { number, text, type Fields } from '@/engine/core/fields';
import type { Values } from '@/engine/core/resource';
import { tableOf } from '@/engine/server/database';
import { readAll, record, systemPrincipal, type Context } from '@/engine/server/gateway';
import type { OpenCall } from '@/engine/server/http/endpoint';
import {
  countAttempt,
  excuseAttempt,
  forgetAttempts,
  type Limit,
} from '@/engine/server/http/limits';
import { limitedNetwork } from '@/engine/server/http/request';
import { accepted, Code, Refusal, refuseUnknown } from '@/engine/server/refusal';
import { readName } from '@/engine/server/spreadsheet/names';
import type { Case } from '@/features/visits/calls';
import { caseColumn, notErased } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { DEAD_LINK, PROOF_FIELDS, type FoundReport } from '../calls';
import { reportFor } from './reports';
import { reportLink } from './tables';

interface Proof {
  readonly idCard: string | null;
  readonly documentNumber: string | null;
  readonly name: string;
  readonly phoneDigits: string | null;
}

const message = (minutes: number): Label => [
  `尝试次数过多，请${minutes}分钟后再试`,
  `Too many tries. Try again in ${minutes} min`,
];

const PER_ID_CARD: Limit = { kind: 'idCard', attempts: 5, minutes: 60, message };
/** Looser, since the parents of a whole school may share one address. */
const PER_ADDRESS: Limit = { kind: 'address', attempts: 100, minutes: 15, message };

/** `held` is the number of an ID card or another document. */
export function forgetLookups({ db }: Context, held: string): Promise<void> {
  return forgetAttempts(db, PER_ID_CARD, hash('sha256', held));
}

export const PARENT_ACTOR = '家长查询';

function parentContext({ db, deployment }: OpenCall): Context {
  const principal = { ...systemPrincipal(PARENT_ACTOR), edition: editionOf(deployment) };
  return { db, principal, behaviours: {} };
}

function casesWith(context: Context, where: SQL): Promise<Case[]> {
  const inEdition = eq(caseColumn('edition'), context.principal.edition);
  return readAll(context, caseResource, and(inEdition, notErased, where));
}

export async function disclose(row: Case, call: OpenCall): Promise<Report> {
  const context = parentContext(call);
  await record(context, caseResource, 'read', [{ rowId: row.id }]);
  return reportFor(context, row);
}

export async function discloseAll(rows: readonly Case[], call: OpenCall): Promise<FoundReport[]> {
  const reports = await Promise.all(
    rows.map(async (row) => Object.assign(await disclose(row, call), { caseId: row.id })),
  );
  return reports.sort((one, other) => other.examDate.localeCompare(one.examDate));
}

/** The case, if it has a result that parents may see. */
export async function caseForParents(call: OpenCall, id: number | null): Promise<Case | undefined> {
  return (await casesWith(parentContext(call), eq(caseColumn('id'), id ?? 0))).find(isForParents);
}

export async function caseOfToken(call: OpenCall): Promise<Case> {
  const { token = '' } = call.path;
  const [link] = /^\w+$/.test(token)
    ? await call.db.select().from(reportLink).where(eq(reportLink.token, token))
    : [];
  const row = link && (await caseForParents(call, link.caseId));
  if (!row) {
    throw new Refusal(Code.notFound, DEAD_LINK);
  }
  return row;
}

/** Ignores the spaces, dots and capitals that a phone's keyboard may add. */
export function normaliseName(name: string): string {
  return searchForm(readName(plainText(name)) ?? name);
}

export function isSameName(one: string, other: string): boolean {
  return normaliseName(one) === normaliseName(other);
}

/** A landline's extension is left out. */
export function lastFourDigits(phone: string): string {
  return phone.replace(/(?<=\d{5})-\d+$/, '').slice(-4);
}

/** Every case of the children who have the number on one of theirs. */
function casesOfHolders(context: Context, { idCard, documentNumber }: Proof): Promise<Case[]> {
  const childId = caseColumn('childId');
  const holds = idCard
    ? eq(caseColumn('idCard'), idCard)
    : eq(caseColumn('documentNumber'), documentNumber);
  const holders = sql`select ${childId} from ${tableOf(caseResource)} where ${holds}`;
  return casesWith(context, sql`${childId} = any(array(${holders}))`);
}

/** The cases that the proof opens. If any of the child's has a phone, the name alone opens none. */
function provenBy({ name, phoneDigits }: Proof, cases: readonly Case[]): Case[] {
  // A merged child's cases, or two hospitals', may spell the name differently.
  const named = [...groupedBy(cases, ({ childId }) => childId).values()]
    .filter((ofChild) => ofChild.some((row) => isSameName(row.name, name)))
    .flat();
  const hasDigits = ({ guardianPhone }: Case): boolean =>
    guardianPhone !== null && lastFourDigits(guardianPhone) === phoneDigits;
  const proven = named.some(hasDigits) || named.every(({ guardianPhone }) => !guardianPhone);
  return proven ? named.filter((row) => !row.guardianPhone || hasDigits(row)) : [];
}

/** An unknown number, a wrong proof and a child with no result yet all get the same answer. */
export async function casesOfProof(call: OpenCall): Promise<Case[]> {
  const context = parentContext(call);
  const proof = accepted(PROOF_FIELDS, call.body) as unknown as Proof;
  const limits = [
    [PER_ADDRESS, limitedNetwork(call.ip)],
    [PER_ID_CARD, hash('sha256', proof.idCard ?? proof.documentNumber ?? '')],
  ] as const;
  for (const [limit, subject] of limits) {
    await countAttempt(call.db, limit, subject);
  }
  const cases = provenBy(proof, await casesOfHolders(context, proof));
  const shown = cases.filter(isForParents);
  if (shown.length === 0) {
    throw new Refusal(Code.notFound, [
      '没有查到结果。请核对姓名和电话后四位；也可能是结果还没有出来',
      'Nothing was found. Check the name and the digits; or the result may not be ready yet',
    ]);
  }
  for (const [limit, subject] of limits) {
    await excuseAttempt(call.db, limit, subject);
  }
  return shown;
}

/** A `ReportKey`, for the API's description. */
export const KEY_FIELDS: Fields = {
  token: text(['链接令牌', "The link's token"]),
  caseId: number(['个案', 'Case'], { decimals: 0 }),
  ...Object.fromEntries(
    Object.entries(PROOF_FIELDS).map(([name, field]) => [name, { ...field, required: false }]),
  ),
};

export async function caseOfKey(call: OpenCall, key: Values): Promise<Case> {
  const { token, caseId, ...proof } = key;
  if (token !== undefined) {
    refuseUnknown(key, ['token']);
    return caseOfToken({ ...call, path: { token: typeof token === 'string' ? token : '' } });
  }
  const row = (await casesOfProof({ ...call, body: proof })).find(({ id }) => id === caseId);
  if (!row) {
    throw new Refusal(Code.notFound, DEAD_LINK);
  }
  return row;
}

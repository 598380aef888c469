// A model's classes, and the two codes of each.
import { hash } from 'node:crypto';
import { and, eq, isNull, sql, type SQL } from 'drizzle-orm';
import { editionOf, groupedBy, today } from '@/config';
import type { Resource } from '@/engine/core/resource';
import { columnOf, hasId, inBatches } from '@/engine/server/database';
import {
  inTransaction,
  readAll,
  readMany,
  record,
  systemPrincipal,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import type { OpenCall } from '@/engine/server/http/endpoint';
import { newToken } from '@/engine/server/http/token';
import { decide, type DecisionKind } from '@/engine/server/ledger';
import { Code, Refusal } from '@/engine/server/refusal';
import type { Case, Model } from '@/features/visits/calls';
import { caseResource } from '@/resources/case';
import { model as models } from '@/resources/model';
import { CONSENT_PAGES, DEAD_CODE, type ClassKey } from '../calls';
import { classLink } from './tables';

export interface Class extends ClassKey {
  readonly modelId: number;
}

type Link = typeof classLink.$inferSelect;

export type Holder = Link['holder'];

const HOLDERS: readonly Holder[] = ['parent', 'teacher'];

export function digest(text: string): string {
  return hash('sha256', text);
}

export function deadCode(): Refusal {
  return new Refusal(Code.notFound, DEAD_CODE);
}

function stored({ modelId, grade, className }: Class): Omit<Link, 'token' | 'holder'> {
  return { modelId, grade: grade ?? 0, className: className ?? '' };
}

export function classKey(one: Class): string {
  return JSON.stringify(stored(one));
}

export function inClass(one: Class, resource: Resource = caseResource): SQL | undefined {
  const has = (name: keyof Class): SQL =>
    one[name] === null ? isNull(columnOf(resource, name)) : eq(columnOf(resource, name), one[name]);
  return and(has('modelId'), has('grade'), has('className'));
}

export function hasEnded({ endDate }: Model): boolean {
  return endDate < today();
}

export type TokenOf = (one: Class, holder: Holder) => string | null;

export async function loadTokens({ db }: Context, modelIds: readonly number[]): Promise<TokenOf> {
  const links = await db
    .select()
    .from(classLink)
    .where(sql`${classLink.modelId} = any(${sql.param(modelIds)}::integer[])`);
  const tokens = new Map(links.map((link) => [classKey(link) + link.holder, link.token]));
  return (one, holder) => tokens.get(classKey(one) + holder) ?? null;
}

/** A token is made when it is first needed, and stays until it is revoked. The caller checks the scope. */
export function ensureTokens(
  outer: Context,
  classes: readonly Class[],
  holders: readonly Holder[] = HOLDERS,
): Promise<TokenOf> {
  const wanted = [...groupedBy(classes, classKey)]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .flatMap(([, [one]]) =>
      holders.map((holder) => Object.assign(stored(one), { holder, token: newToken() })),
    );
  return inTransaction(outer, async (context) => {
    for (const batch of inBatches(wanted)) {
      const made = await context.db
        .insert(classLink)
        .values([...batch])
        .onConflictDoNothing()
        .returning({ modelId: classLink.modelId });
      const ids = [...new Set(made.map(({ modelId }) => modelId))];
      await record(
        context,
        models,
        'classLink',
        ids.map((rowId) => ({ rowId })),
      );
    }
    return loadTokens(context, [...new Set(classes.map(({ modelId }) => modelId))]);
  });
}

/** By case id: the page on which its class's guardians answer, while its model runs. */
export async function guardianPaths(
  context: Context,
  cases: readonly (Class & Pick<Case, 'id'>)[],
): Promise<Map<number, string>> {
  const ids = [...new Set(cases.map(({ modelId }) => modelId))];
  const all = await readAll(unrestricted(context), models, hasId(models, ids));
  const running = new Set(all.filter((one) => !hasEnded(one)).map(({ id }) => id));
  const asked = cases.filter(({ modelId }) => running.has(modelId));
  const tokenOf = await ensureTokens(context, asked, ['parent']);
  return new Map(
    asked.map((row) => [
      row.id,
      CONSENT_PAGES.guardian.replace(':token', String(tokenOf(row, 'parent'))),
    ]),
  );
}

async function revoke(context: Context, where: SQL | undefined): Promise<boolean> {
  const gone = await context.db.delete(classLink).where(where).returning();
  const events = gone.slice(0, 1).map(({ modelId }) => ({ rowId: modelId }));
  await record(context, models, 'revokeClassLink', events);
  const decided = gone.map(({ token }) => ({ subject: digest(token) }));
  await decide(context.db, revokedClassLinks, decided);
  return gone.length > 0;
}

export async function revokeTokens(outer: Context, one: Class, holder?: Holder): Promise<void> {
  const { modelId, grade, className } = stored(one);
  const where = and(
    eq(classLink.modelId, modelId),
    eq(classLink.grade, grade),
    eq(classLink.className, className),
    holder && eq(classLink.holder, holder),
  );
  await inTransaction(outer, (context) => revoke(context, where));
}

export const revokedClassLinks: DecisionKind = {
  name: 'classLink',
  summary: "Classes' codes revoked again",
  replay: (system, { subject }) =>
    revoke(system, sql`encode(sha256(convert_to(${classLink.token}, 'UTF8')), 'hex') = ${subject}`),
};

const ACTORS: Record<Holder, string> = { parent: '家长回执', teacher: '班主任' };

export function holderContext({ db, behaviours, deployment }: OpenCall, holder: Holder): Context {
  const principal = { ...systemPrincipal(ACTORS[holder]), edition: editionOf(deployment) };
  return { db, behaviours, principal };
}

export function tokenIn({ path: { token = '' } }: OpenCall): string {
  if (!/^[0-9a-f]{32}$/.test(token)) {
    throw deadCode();
  }
  return token;
}

/** What a class's code opens. */
export interface Opened extends Class {
  readonly context: Context;
  readonly model: Model;
}

export async function openClass(call: OpenCall, holder: Holder): Promise<Opened> {
  const context = holderContext(call, holder);
  const [link] = await call.db
    .select()
    .from(classLink)
    .where(and(eq(classLink.token, tokenIn(call)), eq(classLink.holder, holder)));
  const [model] = await readMany(context, models, link ? [link.modelId] : []);
  if (!link || model?.edition !== context.principal.edition) {
    throw deadCode();
  }
  const { modelId, grade, className } = link;
  return { context, model, modelId, grade: grade || null, className: className || null };
}

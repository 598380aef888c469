// What `{link}` stands for. It is made at each attempt, so no delivery holds a token, or a revoked one.
import { isForParents } from '@/dental/report';
import { hasId } from '@/engine/server/database';
import { readAll, type Context } from '@/engine/server/gateway';
import { guardianPaths } from '@/features/consent/server';
import { PARENT_PAGES } from '@/features/families/calls';
import { ensureTokens } from '@/features/families/server';
import { caseResource } from '@/resources/case';
import { placeholdersIn } from '../calls';
import type { Delivery, Message } from './deliveries';
import { isAboutTreatment } from './plan';

async function pathFor(
  system: Context,
  { audience }: Message,
  caseId: number,
): Promise<string | undefined> {
  if (isAboutTreatment(audience)) {
    return PARENT_PAGES.lookup;
  }
  const cases = await readAll(system, caseResource, hasId(caseResource, [caseId]));
  if (audience === 'consent') {
    return (await guardianPaths(system, cases)).get(caseId);
  }
  const token = (await ensureTokens(system, cases.filter(isForParents))).get(caseId);
  return token && PARENT_PAGES.byToken.replace(':id', token);
}

/** Undefined if the text has no link, and null if its page is closed. */
export async function linkFor(
  system: Context,
  sent: Message,
  { caseId }: Delivery,
): Promise<string | null | undefined> {
  if (!placeholdersIn(`${sent.title} ${sent.body}`).includes('link')) {
    return undefined;
  }
  const path = await pathFor(system, sent, Number(caseId));
  return path ? `${sent.source?.publicUrl}${path}` : null;
}

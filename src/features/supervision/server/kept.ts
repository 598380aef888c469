import { and, eq, inArray, ne, sql } from 'drizzle-orm';
import { idsOf } from '@/config';
import { ERASED } from '@/dental/case';
import type { KeptStates } from '@/dental/kept';
import { columnOf } from '@/engine/server/database';
import { may, readAll } from '@/engine/server/gateway';
import type { Call } from '@/engine/server/http/endpoint';
import { askedRows, keptStates } from '@/features/visits/server';
import { supervision } from '@/resources/supervision';
import { supervisionSample } from './tables';

/** Only of the user's own samples that are still to be examined: the hospital must not learn who was drawn. */
export async function keptSamples(call: Call): Promise<KeptStates> {
  const isOwn = and(
    eq(columnOf(supervision, 'supervisorId'), call.principal.accountId),
    eq(columnOf(supervision, 'status'), 'waiting'),
  );
  const coming = may(call, 'read', supervision)
    ? idsOf(await readAll(call, supervision, isOwn))
    : [];
  const asked = coming.length > 0 ? await askedRows(call, supervision) : [];
  const rows = asked.filter(({ id }) => coming.includes(id));
  const { caseId, supervisionId, child } = supervisionSample;
  const children = await call.db
    .select({ id: caseId, of: supervisionId })
    .from(supervisionSample)
    .where(and(inArray(supervisionId, idsOf(rows)), ne(sql`${child} ->> 'name'`, ERASED[0])));
  return { kept: keptStates(rows, children), coming };
}

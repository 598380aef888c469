// What other features copied from a case. A copy goes with its case, whoever's the feature is.
import { and, inArray, isNull, sql } from 'drizzle-orm';
import { hasId } from '../../../engine/server/database/tables';
import type { Context } from '../../../engine/server/gateway';
import { delivery } from '../../../resources/delivery';
import { supervision } from '../../../resources/supervision';
import { reportLink } from '../../families/server/tables';
import { changeDeliveries, isOpen } from '../../messages/server/deliveries';
import { givenUp } from '../../messages/server/guardians';
import { supervisionSample } from '../../supervision/server/tables';
import { rosterImport } from '../../visits/server/tables';
import { BLANKS, IDENTITY } from './blanks';
import { valuesOf } from './child';
import { rewriteTrail } from './trail';

/** Both charts stay, and so does kappa. A child not yet re-examined cannot be called any more. */
async function blankSamples(context: Context, caseIds: number[]): Promise<void> {
  const { db } = context;
  const { caseId, supervisionId, child, teeth, absence } = supervisionSample;
  const drawn = inArray(caseId, caseIds);
  const samples = await db
    .update(supervisionSample)
    .set({ child: sql`${child} || ${JSON.stringify(IDENTITY)}::jsonb` })
    .where(drawn)
    .returning({ supervisionId });
  // The answer to a supervisor's save names the child, and is logged under the supervision.
  await rewriteTrail(context, supervision, valuesOf(samples, 'supervisionId'), []);
  await db
    .update(supervisionSample)
    .set({ absence: 'other' })
    .where(and(drawn, isNull(teeth), isNull(absence)));
}

/** A move still counts in its import, and has nothing left to put back. */
async function blankMoves({ db }: Context, caseId: number): Promise<void> {
  const { moves } = rosterImport;
  const ofCase = JSON.stringify({ caseId });
  const blanked = sql`(
    select jsonb_agg(
      case when move @> ${ofCase}::jsonb
        then jsonb_set(move, '{before}', jsonb_build_object('modelId', move #> '{before,modelId}'))
        else move end
      order by place)
    from jsonb_array_elements(${moves}) with ordinality as each (move, place))`;
  await db
    .update(rosterImport)
    .set({ moves: blanked })
    .where(sql`${moves} @> ${`[${ofCase}]`}::jsonb`);
}

async function blankDeliveries({ db }: Context, caseIds: number[]): Promise<void> {
  const ofChild = hasId(delivery, caseIds, 'caseId');
  await changeDeliveries(db, and(ofChild, isOpen), givenUp('noCase'));
  await changeDeliveries(db, ofChild, BLANKS.delivery);
}

export async function eraseCopies(context: Context, caseIds: number[]): Promise<void> {
  await context.db.delete(reportLink).where(inArray(reportLink.caseId, caseIds));
  await blankSamples(context, caseIds);
  await blankDeliveries(context, caseIds);
  for (const caseId of caseIds) {
    await blankMoves(context, caseId);
  }
}

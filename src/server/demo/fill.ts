import { sql } from 'drizzle-orm';
import type { Context } from '../../engine/server/gateway';
import { fillBusiness } from './business';
import { fillLogs } from './logs';
import { fillMessages } from './messages';
import { fillOrganisation } from './organisation';
import { fillProgrammes } from './programmes';
import { fillStaff } from './staff';
import { fillSupervision } from './supervision';
import { fillTypeSettings } from './typeSettings';
import { fillWarnings } from './warnings';

/** Synthetic data, written through the gateway so that it obeys every rule that real data does. */
export async function fillDemo(context: Context): Promise<void> {
  const hospitalIds = await fillOrganisation(context);
  await fillStaff(context, hospitalIds);
  await fillTypeSettings(context);
  await fillProgrammes(context);
  await fillSupervision(context);
  await fillMessages(context);
  await fillBusiness(context, hospitalIds);
  // After all that the rules look at.
  await fillWarnings(context);
  await fillLogs(context);
  // The embedded database has no autovacuum to do this.
  await context.db.execute(sql`analyze`);
}

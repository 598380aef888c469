import { sql } from 'drizzle-orm';
import { create, list, remove, update, type Context } from '@/engine/server/gateway';
import { noteLogin } from '@/features/accounts/server';
import { school } from '@/resources/school';
import { fillBusiness } from './business';
import { fillConsent } from './consent';
import { fillMessages } from './messages';
import { fillOrganisation, hangzhou } from './organisation';
import { demoPhone, visitor } from './people';
import { fillProgrammes, fillTypeSettings } from './programmes';
import { fillReferrals } from './referrals';
import { fillStaff } from './staff';
import { fillSupervision } from './supervision';
import { fillTraining } from './training';
import { fillWarnings } from './warnings';

const userAgent = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/120.0.0.0 Safari/537.36';

/** A hospital admin's morning. The school goes again, so that only the logs tell of it. */
async function fillLogs(system: Context, serial: number, site: string): Promise<void> {
  const { account, deployment, context } = await visitor(system, serial, site);
  const phone = demoPhone(serial);
  const origin = { db: system.db, deployment, ip: `192.0.2.${serial}`, userAgent };
  await noteLogin(origin, 'wrongPassword', { phone, account });
  await noteLogin(origin, 'signedIn', { phone, account });
  const values = { name: '云杉实验学校', type: 1, regionCode: '330106' };
  const { id, version } = await create(context, school, values);
  await update(context, school, id, { version, type: 2, contact: '校医室' });
  await list(context, school, { reveal: 'export' });
  await remove(context, school, id);
  await noteLogin(origin, 'signedOut', { phone, account });
}

/** Synthetic data, written through the gateway so that it obeys every rule that real data does. */
export async function fillDemo(context: Context): Promise<void> {
  const hospitalIds = await fillOrganisation(context);
  await fillStaff(context, hospitalIds);
  await fillTypeSettings(context);
  await fillProgrammes(context);
  await fillConsent(context, hospitalIds.get(hangzhou));
  await fillSupervision(context);
  await fillTraining(context);
  await fillMessages(context);
  await fillBusiness(context, hospitalIds);
  await fillReferrals(context, hospitalIds.get(hangzhou));
  // After all that the rules look at.
  await fillWarnings(context);
  await fillLogs(context, 3, 'zj');
  await fillLogs(context, 7, 'business');
  // The embedded database has no autovacuum to do this.
  await context.db.execute(sql`analyze`);
}

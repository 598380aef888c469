import type { Context } from '../gateway';
import { fillOrganisation } from './organisation';
import { fillStaff } from './staff';

/** Synthetic data, written through the gateway so that it obeys every rule that real data does. */
export async function fillDemo(context: Context): Promise<void> {
  await fillStaff(context, await fillOrganisation(context));
}

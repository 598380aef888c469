// A realm is an edition and a province, such as `government/33`, or `government/` for the country.
import { eq, like, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Edition } from '../../../config/enumerations';

export function realmOf(edition: Edition, region: string | null): string {
  return `${edition}/${region?.slice(0, 2) ?? ''}`;
}

export function isCountrywide(realm: string): boolean {
  return realm.endsWith('/');
}

export function inRealm(column: PgColumn, realm: string): SQL {
  return isCountrywide(realm) ? like(column, `${realm}%`) : eq(column, realm);
}

import { eq } from 'drizzle-orm';
import type { Database } from './connection';
import { setting } from './systemTables';

/** A setting's value. If it has none yet, `make` gives it one. The caller holds the set-up lock. */
export async function settingOr(
  db: Database,
  name: string,
  make: () => Promise<string>,
): Promise<string> {
  const [stored] = await db.select().from(setting).where(eq(setting.name, name));
  if (stored) {
    return stored.value;
  }
  const value = await make();
  await db.insert(setting).values({ name, value });
  return value;
}

// Recognises an erased child who comes in again, by keyed digests that name nobody.
import { createHmac, randomBytes } from 'node:crypto';
import { and, gte, lt, sql, type SQL } from 'drizzle-orm';
import { schoolYearOf, today, type Edition } from '@/config';
import type { Sighting } from '@/dental/matching';
import { settingOr, type Database } from '@/engine/server/database';
import { erasedDigest } from '../tables';

/**
 * Each holds the name, since a child of another name is not the erased one. As for the matcher, a
 * name and a phone alone find nobody at another hospital. A namesake born on the same day is told
 * apart if both have an ID number, so `numbered` says of which erased children to ask.
 */
function traits(row: Sighting, numbered: readonly boolean[]): unknown[][] {
  const { name, birthDate, guardianPhone, schoolId, hospitalId } = row;
  return [
    ['idCard', row.idCard],
    [row.documentType, row.documentNumber],
    ['phone', guardianPhone, hospitalId],
    ['phone', guardianPhone, birthDate],
    ...numbered.map((has) => ['born', birthDate, schoolId ?? -hospitalId, has]),
  ].flatMap((parts) => (parts.includes(null) ? [] : [[name, ...parts]]));
}

async function digester(db: Database, edition: Edition): Promise<(parts: unknown[]) => string> {
  const key = await settingOr(db, 'erasureKey', async () => randomBytes(32).toString('hex'));
  return (parts) =>
    createHmac('sha256', key)
      .update(JSON.stringify([edition, ...parts]))
      .digest('base64url');
}

function isAmong(digests: readonly string[]): SQL {
  return sql`${erasedDigest.digest} = any(${sql.param(digests)}::text[])`;
}

/** Keeps the digests of a child's records until the end of the next school year. */
export async function rememberErased(
  db: Database,
  edition: Edition,
  records: readonly Sighting[],
): Promise<void> {
  const lastYear = schoolYearOf(today()) + 1;
  const numbered = [records.some(({ idCard }) => idCard !== null)];
  const digest = await digester(db, edition);
  const digests = new Set(records.flatMap((row) => traits(row, numbered)).map(digest));
  if (digests.size > 0) {
    await db
      .insert(erasedDigest)
      .values([...digests].map((each) => ({ digest: each, lastYear })))
      .onConflictDoUpdate({ target: erasedDigest.digest, set: { lastYear } });
  }
}

/** For each row, whether it is of an erased child. */
export async function areErased(
  db: Database,
  edition: Edition,
  rows: readonly Sighting[],
): Promise<boolean[]> {
  const isKept = gte(erasedDigest.lastYear, schoolYearOf(today()));
  if ((await db.select().from(erasedDigest).where(isKept).limit(1)).length === 0) {
    return rows.map(() => false);
  }
  const toDigest = await digester(db, edition);
  const digests = rows.map((row) =>
    traits(row, row.idCard ? [false] : [false, true]).map(toDigest),
  );
  const found = await db
    .select()
    .from(erasedDigest)
    .where(and(isKept, isAmong(digests.flat())));
  const known = new Set(found.map(({ digest }) => digest));
  return digests.map((ofRow) => ofRow.some((digest) => known.has(digest)));
}

export async function forgetOldDigests(db: Database): Promise<void> {
  await db.delete(erasedDigest).where(lt(erasedDigest.lastYear, schoolYearOf(today())));
}

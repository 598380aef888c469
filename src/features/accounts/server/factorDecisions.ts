// What a restore must not do to a second factor: bring an old one back, or drop a newer one.
import { and, eq, ne, sql } from 'drizzle-orm';
import { tableOf, type Database } from '@/engine/server/database';
import { decide, findMarked, marksOf, type DecisionKind } from '@/engine/server/ledger';
import { admin } from '@/resources/admin';
import { accountColumn, findAccount } from './account';
import { describeAccount } from './decisions';
import { factor } from './tables';

/** Stands in a used code's place, so that the others keep theirs. */
export const SPENT = '';

/** Removes the account's authenticator and codes, and sets whether signing in asks for one. */
export async function clearFactor(db: Database, id: number, secondFactor: boolean): Promise<void> {
  await db
    .update(tableOf(admin))
    .set({ secondFactor })
    .where(eq(accountColumn('id'), id));
  await db.delete(factor).where(eq(factor.accountId, id));
}

/** The details say whether it is now on. The ledger has no secrets, so no code then works. */
export const changedFactors: DecisionKind<boolean> = {
  name: 'factor',
  summary: 'Second factors changed since the backup',
  async replay({ db }, { subject, details: isOn }) {
    const [id = 0] = await findMarked(db, admin, [subject]);
    const account = await findAccount(db, eq(accountColumn('id'), id));
    if (!account || !(isOn || account.secondFactor)) {
      return false;
    }
    await clearFactor(db, id, isOn);
    const who = describeAccount({ ...account });
    return isOn
      ? `${who} set up an authenticator that the backup lacks, and cannot sign in until an admin uses 重置两步验证 (Reset two-step sign-in), or you use "reset-password PHONE".`
      : `${who} has two-step sign-in off again.`;
  },
};

/** A code is named by its account's mark and its place among the account's codes, from 1. */
export const spentCodes: DecisionKind<null> = {
  name: 'recoveryCode',
  summary: 'Used or replaced recovery codes stopped',
  async replay({ db }, { subject }) {
    const [mark = '', place] = subject.split(' ');
    const [id = 0] = await findMarked(db, admin, [mark]);
    const code = sql`${factor.recoveryHashes}[${Number(place)}]`;
    const stopped = await db
      .update(factor)
      .set({ recoveryHashes: sql`array_replace(${factor.recoveryHashes}, ${code}, ${SPENT})` })
      .where(and(eq(factor.accountId, id), ne(code, SPENT)))
      .returning({ id: factor.accountId });
    return stopped.length > 0;
  },
};

export async function recordSpentCodes(
  db: Database,
  id: number,
  places: readonly number[],
): Promise<void> {
  const mark = (await marksOf(db, admin, [id])).get(id);
  await decide(
    db,
    spentCodes,
    places.map((place) => ({ subject: `${mark} ${place}` })),
  );
}

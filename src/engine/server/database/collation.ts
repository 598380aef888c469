// The collation `pinyin`, which orders text in the database as `pinyinOrder` does here.
import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { pinyinOrder } from '@/config';
import { postgresError, type Database } from './connection';

export function byPinyin(text: SQLWrapper): SQL {
  return sql`${text} collate "pinyin"`;
}

/** The characters after this one have no reading, and ICU orders them alike in every language. */
const LAST_READ = '咗';
const LAST_IDEOGRAPH = 0x3_ffff;
/** The words that ICU reads otherwise than their first character. */
const WORDS = ['重庆', '沈阳', '藏文'];

/** Node's own order of the characters, as rules for an ICU that has no Chinese data. */
function pinyinRules(): string {
  const read = Array.from({ length: LAST_IDEOGRAPH }, (_, code) => String.fromCodePoint(code))
    .filter((one) => /[\p{Unified_Ideograph}〇]/u.test(one))
    .filter((one) => pinyinOrder.compare(one, LAST_READ) <= 0);
  const ordered = [...read, ...WORDS].sort(pinyinOrder.compare);
  return `[numericOrdering on][reorder Hani]&[last regular]<${ordered.join('<')}`;
}

/** PostgreSQL's usual builds take the first, PGlite the second, and builds without ICU the third. */
function* definitions(): Generator<string> {
  yield `provider = icu, locale = 'zh-u-kn-true'`;
  yield `provider = icu, locale = 'und', rules = '${pinyinRules()}'`;
  yield `locale = 'zh_CN.utf8'`;
}

/** A database may accept a locale that it has no data for, so the order itself is tried. */
async function createIfRight(db: Database, definition: string): Promise<boolean> {
  await db.execute(sql.raw(`create collation pinyin (${definition})`));
  const { rows } = await db.execute(sql`select where ${byPinyin(sql`'阿'`)} < '一'`);
  if (rows.length === 0) {
    await db.execute(sql`drop collation pinyin`);
  }
  return rows.length > 0;
}

/** Made once, since indexes depend on it. No migration can do this: it differs between databases. */
export async function provideCollation(transaction: Database): Promise<void> {
  const { rows } = await transaction.execute(sql`select where to_regcollation('pinyin') is null`);
  if (rows.length === 0) {
    return;
  }
  for (const definition of definitions()) {
    const created = await transaction
      .transaction((attempt) => createIfRight(attempt, definition))
      .catch((error: unknown) => (postgresError(error) ? false : Promise.reject(error)));
    if (created) {
      return;
    }
  }
  // A site on a database that knows no Chinese must still open.
  await transaction.execute(sql`create collation pinyin from "C"`);
}

import { sql } from 'drizzle-orm';
import type { Job } from '../../jobs';

/** PGlite has no autovacuum. Without this its files only grow, and its plans go stale. */
export const vacuum: Job = {
  name: 'vacuum',
  label: ['整理内置数据库', 'Tidy the embedded database'],
  schedule: '40 3 * * *',
  async run({ db }): Promise<void> {
    await db.execute(sql`vacuum analyze`);
  },
};

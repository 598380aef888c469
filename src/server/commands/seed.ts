import { SYSTEM } from '../../config/roles';
import type { DatabaseLocation } from '../../engine/server/database/connection';
import { systemPrincipal } from '../../engine/server/gateway';
import { behaviours } from '../features';
import { seed } from '../seed';
import { setUp } from '../setUp';
import { onDatabase } from './site';

export interface SeedOptions extends DatabaseLocation {
  readonly exams: number;
}

/** An empty database gets the demo first, and one with real data is refused. */
export function seedExams(options: SeedOptions): Promise<void> {
  return onDatabase(options, async (db) => {
    await setUp(db, true);
    await seed({ db, behaviours, principal: systemPrincipal(SYSTEM[0]) }, options.exams, (added) =>
      console.log(`Added ${added} of ${options.exams} cases`),
    );
  });
}

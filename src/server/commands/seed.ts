import { SYSTEM } from '../../config/author';
import { behaviours } from '../api';
import { connect, type DatabaseLocation } from '../database/connection';
import { systemPrincipal } from '../gateway';
import { seed } from '../seed';
import { setUp } from '../setUp';

export interface SeedOptions extends DatabaseLocation {
  readonly exams: number;
}

/** An empty database gets the demo first, and one with real data is refused. */
export async function seedExams(options: SeedOptions): Promise<void> {
  const { db, close } = await connect(options);
  try {
    await setUp(db, true);
    await seed({ db, behaviours, principal: systemPrincipal(SYSTEM[0]) }, options.exams, (added) =>
      console.log(`Added ${added} of ${options.exams} cases`),
    );
  } finally {
    await close();
  }
}

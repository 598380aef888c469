import { takeTurn } from '../../../engine/server/database/connection';
import type { Context } from '../../../engine/server/gateway';

/** For work that copies children's names without locking their cases, which an erasure could miss. */
export function takeTurnWithErasures({ db }: Context): Promise<void> {
  return takeTurn(db, 'erasure');
}

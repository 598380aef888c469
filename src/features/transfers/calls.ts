// Asking for a case is `VISIT_CALLS.askTransfer`. Sending one is the case's action `transfer`.
import type { RowOf } from '@/engine/core/resource';
import type { transfer } from '@/resources/transfer';

export type Transfer = RowOf<typeof transfer>;

/** The statuses of a request that awaits its answer. */
export const OPEN: readonly Transfer['status'][] = ['toAnswer', 'awaited'];

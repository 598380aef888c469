// PGlite has no checkpointer. Without this its log grows for as long as it runs.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { protocol, type PGlite } from '@electric-sql/pglite';

const EVERY_MS = 5 * 60_000;
/** Of 16 MB each. */
const MAX_NEW_SEGMENTS = 3;
/** Calls that have waited for a long transaction get this long to finish before a checkpoint. */
const MAX_REST_MS = 1000;

/** A reply ends with ReadyForQuery, whose last byte is the state of the transaction. */
const READY_BYTES = 6;
const [IDLE, IN_TRANSACTION, FAILED] = Buffer.from('ITE');

/** Gives the function that answers a batch of protocol messages, with a checkpoint when one is due. */
export async function withCheckpoints(
  database: PGlite,
  folder: string,
): Promise<(request: Uint8Array) => Promise<Buffer>> {
  const log = join(folder, 'pg_wal');
  const segments = (): string[] => readdirSync(log).filter((name) => /^[\dA-F]{24}$/.test(name));

  // Segments that an earlier version renamed for reuse still hold their old records.
  const { rows } = await database.query<{ name: string }>(
    'select pg_walfile_name(pg_current_wal_insert_lsn()) as name',
  );
  for (const spare of segments().filter((name) => rows.some((now) => name > now.name))) {
    rmSync(join(log, spare));
  }

  async function answer(request: Uint8Array): Promise<Buffer> {
    // `execProtocolRaw` would parse every row, and keep it for ever. A part is a view of PGlite's memory.
    const parts: Uint8Array[] = [];
    await database.execProtocolRawStream(request, {
      onRawData: (part) => parts.push(part.slice()),
    });
    return Buffer.concat(parts);
  }

  let last = { at: performance.now(), segments: segments().length };
  let transactionBegan: number | undefined;
  let restUntil = 0;
  return async (request) => {
    const reply = await answer(request);
    const state = reply.at(-1);
    const now = performance.now();
    transactionBegan = state === IDLE ? undefined : (transactionBegan ?? now);
    if (transactionBegan !== undefined) {
      restUntil = now + Math.min(now - transactionBegan, MAX_REST_MS);
    }
    const allowed = MAX_NEW_SEGMENTS * (now <= restUntil ? 2 : 1);
    const isDue = now - last.at >= EVERY_MS || segments().length - last.segments >= allowed;
    // Within a transaction too, since an import or a restore is a single one.
    if (!isDue || (state !== IDLE && state !== IN_TRANSACTION)) {
      return reply;
    }
    const outcome = await answer(protocol.serialize.query('checkpoint'));
    last = { at: performance.now(), segments: segments().length };
    // A failure has undone the transaction, whose owner would otherwise believe its commit.
    return outcome.at(-1) === FAILED
      ? Buffer.concat([reply.subarray(0, -READY_BYTES), outcome])
      : reply;
  };
}

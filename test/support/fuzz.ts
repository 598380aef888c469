// Seeded fuzzing. FUZZ_SEED gives other inputs, and FUZZ_TIMES that many times as many.
import fc from 'fast-check';

const seed = Number(process.env.FUZZ_SEED ?? 20_260_901);
const times = Number(process.env.FUZZ_TIMES ?? 1);

/** For a test's options. A reader that hangs runs into it. */
export const FUZZING = { timeout: 180_000 * times };

export const fuzz = (runs, inputs, check) =>
  fc.assert(fc.asyncProperty(inputs, check), { seed, numRuns: runs * times });

/** Bytes to put in, or in place of others, at some fraction of the way through. */
export const damage = (pieces = fc.uint8Array({ maxLength: 4 })) =>
  fc.array(
    fc.record({
      at: fc.noBias(fc.nat(99_999)).map((place) => place / 100_000),
      cut: fc.oneof(
        { weight: 6, arbitrary: fc.constant('same') },
        { weight: 3, arbitrary: fc.nat(12) },
        { weight: 1, arbitrary: fc.constant(Infinity) },
      ),
      put: pieces,
    }),
    { minLength: 1, maxLength: 4 },
  );

export const damaged = (content, changes) =>
  changes.reduce((bytes, { at, cut, put }) => {
    const [start, piece] = [Math.floor(at * bytes.length), Buffer.from(put)];
    const end = start + (cut === 'same' ? piece.length : cut);
    return Buffer.concat([bytes.subarray(0, start), piece, bytes.subarray(end)]);
  }, Buffer.from(content));

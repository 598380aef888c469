// npm run bench [-- PART…]: the speed targets, on the built product.
import assert from 'node:assert/strict';
import { cpus } from 'node:os';
import { benchEntry } from './entry';
import { withProvince } from './province';
import { benchStatistics } from './statistics';

const PARTS = {
  entry: benchEntry,
  statistics() {
    assert(
      process.env.TEST_DATABASE_URL,
      'Set TEST_DATABASE_URL to a PostgreSQL that may create databases.',
    );
    return withProvince(benchStatistics);
  },
};

const asked = process.argv.slice(2);
assert(
  asked.every((name) => Object.hasOwn(PARTS, name)),
  `The parts are: ${Object.keys(PARTS).join(', ')}`,
);
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) {
  await PARTS[name]();
}

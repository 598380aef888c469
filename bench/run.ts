// npm run bench [-- PART…]: the speed targets, on the built product.
import assert from 'node:assert/strict';
import { cpus } from 'node:os';
import { benchBulk, benchWaits } from './bulk';
import { benchConsent } from './consent';
import { benchDoctors } from './doctors';
import { benchEntry } from './entry';
import { benchExport } from './export';
import { benchGrowth } from './growth';
import { benchLists } from './lists';
import { benchLoading } from './loading';
import { benchOffline } from './offline';
import { benchOverhead } from './overhead';
import { closeProvinces, LARGE, province, SMALL } from './province';
import { benchStatistics } from './statistics';

const PARTS = {
  entry: benchEntry,
  offline: benchOffline,
  bulk: benchBulk,
  waits: benchWaits,
  loading: benchLoading,
  consent: benchConsent,
  statistics: async () => benchStatistics(await province(LARGE)),
  overhead: async () => benchOverhead(await province(LARGE)),
  lists: async () => benchLists(await province(LARGE)),
  growth: async () => benchGrowth(await province(SMALL), await province(LARGE)),
  export: async () => benchExport(await province(SMALL)),
  doctors: async () => benchDoctors(await province(LARGE)),
};

const asked = process.argv.slice(2);
assert(
  asked.every((name) => Object.hasOwn(PARTS, name)),
  `The parts are: ${Object.keys(PARTS).join(', ')}`,
);
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
try {
  for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) {
    await PARTS[name]();
  }
} finally {
  await closeProvinces();
}

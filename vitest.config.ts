import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const SERVER = ['test/server/**/*.test.ts'];

const named = (names: string): string[] =>
  names.split(' ').map((name) => `test/server/**/${name}.test.ts`);

/** These depend on no lock, file or driver, so one database is enough: PostgreSQL, if there is one. */
const ON_EITHER = named(
  'contract badInput published lives supervision openapi logs twoDevices channels',
);

/** These take the longest, so `npm test` leaves them out. */
const LONG = [
  ...ON_EITHER,
  ...named('collisions erasure erasedPast largeList tally sets safeguards longWork'),
  ...named('serve backup ledger releases upgrade embedded system'),
];

/** The server suite is the same on both databases. */
function serverSuite(
  name: string,
  include: string[],
  exclude: string[],
): TestProjectInlineConfiguration {
  return {
    extends: true,
    test: {
      name,
      include,
      exclude,
      globalSetup: 'test/support/serverSetUp.ts',
      setupFiles: 'test/support/ownSettings.ts',
      env: { TEST_DATABASE: name === 'postgres' ? 'postgres' : 'embedded' },
      // Each file starts a server of its own; loading its code again for each would only cost time.
      isolate: false,
      testTimeout: 180_000,
      hookTimeout: 120_000,
    },
  };
}

export default defineConfig({
  cacheDir: '.cache/vitest',
  resolve: { tsconfigPaths: true },
  test: {
    maxWorkers: 2,
    globalSetup: 'test/support/soundManifests.ts',
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 60_000 },
      },
      {
        extends: true,
        test: {
          name: 'providers',
          include: ['test/providers/**/*.test.ts'],
          environment: 'jsdom',
          testTimeout: 60_000,
        },
      },
      serverSuite('embedded', SERVER, LONG),
      serverSuite('long', LONG, process.env.TEST_DATABASE_URL ? ON_EITHER : []),
      {
        extends: true,
        test: {
          name: 'ops',
          include: ['test/ops/**/*.test.ts'],
          testTimeout: 900_000,
          hookTimeout: 600_000,
        },
      },
      ...(process.env.TEST_DATABASE_URL
        ? [serverSuite('postgres', SERVER, ['**/embedded.test.ts', '**/*Command.test.ts'])]
        : []),
    ],
  },
});

import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** The server suite is the same on both databases. */
function serverSuite(database: 'embedded' | 'postgres'): TestProjectInlineConfiguration {
  return {
    test: {
      name: database,
      include: ['test/server/**/*.test.ts'],
      globalSetup: 'test/support/serverSetUp.ts',
      env: { TEST_DATABASE: database },
      // Each file starts a server of its own; loading its code again for each would only cost time.
      isolate: false,
      exclude: database === 'postgres' ? ['**/embedded.test.ts', '**/*Command.test.ts'] : [],
      testTimeout: 120_000,
      hookTimeout: 120_000,
    },
  };
}

export default defineConfig({
  cacheDir: '.cache/vitest',
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 60_000 } },
      {
        test: {
          name: 'providers',
          include: ['test/providers/**/*.test.ts'],
          environment: 'jsdom',
          testTimeout: 60_000,
        },
      },
      serverSuite('embedded'),
      ...(process.env.TEST_DATABASE_URL ? [serverSuite('postgres')] : []),
    ],
  },
});

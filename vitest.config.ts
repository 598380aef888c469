import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '.cache/vitest',
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'] } },
      {
        test: {
          name: 'providers',
          include: ['test/providers/**/*.test.ts'],
          environment: 'jsdom',
        },
      },
    ],
  },
});

// Servers read settings from the environment, which test files share with each other and the shell.
import { afterAll, vi } from 'vitest';

for (const name of Object.keys(process.env).filter((one) => /^(ORAL_HEALTH|COS)_/.test(one))) {
  delete process.env[name];
}
afterAll(() => vi.unstubAllEnvs());

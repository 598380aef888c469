// Servers read settings from the environment, which test files share with each other and the shell.
import { afterAll, vi } from 'vitest';

for (const name of Object.keys(process.env).filter((one) => /^(ORAL_HEALTH|COS)_/.test(one))) {
  delete process.env[name];
}
// The suite runs at any hour. A test of the night sets its own.
process.env.ORAL_HEALTH_QUIET_HOURS = 'off';
afterAll(() => vi.unstubAllEnvs());

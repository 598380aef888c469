import { expect, test } from 'vitest';
import { causeOf } from '../../../src/engine/core/wire/upkeep';

test('an error is put in plain words', () => {
  expect(causeOf('Error: ENOSPC: no space left on device, write')[1]).toBe('The disk is full');
  expect(causeOf("EACCES: permission denied, open '/backups/a'")[1]).toMatch('may not write');
  expect(causeOf('Cannot use the S3 bucket photos: 403')[1]).toMatch('storage is unavailable');
  expect(causeOf('Error: No luck')[1]).toMatch('unexpected');
});

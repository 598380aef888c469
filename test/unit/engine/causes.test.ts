import { expect, test } from 'vitest';
import { explainError } from '../../../src/engine/core/wire/upkeep';

test('an error is put in plain words', () => {
  expect(explainError('Error: ENOSPC: no space left on device, write')[1]).toBe('The disk is full');
  expect(explainError("EACCES: permission denied, open '/backups/a'")[1]).toMatch('may not write');
  expect(explainError('Cannot use the S3 bucket photos: 403')[1]).toMatch('storage is unavailable');
  expect(explainError('Error: No luck')[1]).toMatch('unexpected');
});

import { expect, test } from 'vitest';
import { runCommand } from '../support/command';

test('resources --json gives each address, field and right', async () => {
  const { status, output } = await runCommand(['resources', '--json']);
  const hospital = JSON.parse(output).find(({ name }) => name === 'hospital');
  expect(status).toBe(0);
  expect(hospital).toMatchObject({
    route: '/org/hospital',
    api: '/api/sys/hospital',
    access: { read: [1, 2, 3, 4], create: [1, 2], update: [1, 2, 3], delete: [1, 2] },
  });
  expect(hospital.fields).toContainEqual(
    expect.objectContaining({ name: 'regionCode', kind: 'region', required: true, write: [1, 2] }),
  );
});

test('resources says the same in words', async () => {
  const { output } = await runCommand(['resources']);
  expect(output).toMatch(/regionCode +region; required; set by super admin, area admin\n/);
  expect(output).toMatch(/resetPassword +super admin, area admin, hospital admin\n/);
});

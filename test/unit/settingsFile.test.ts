import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { expect, test } from 'vitest';
import { readAddress } from '../../src/engine/server/database/address';

test('a secret put into any value of deploy/settings.env is kept by Node and by a shell', () => {
  const secret = 'a#b $c&"d';
  const filled = readFileSync('deploy/settings.env', 'utf8').replace(
    /^#?(\w+='?)[^'\n]*/gm,
    (_, start) => start + secret,
  );
  expect(new Set(Object.values(parseEnv(filled)))).toEqual(new Set([secret]));
  const script = `${filled}\nprintf %s "$ORAL_HEALTH_S3_SECRET_KEY"`;
  expect(String(execFileSync('sh', ['-c', script]))).toBe(secret);
});

test('a # in the database’s password is explained', () => {
  expect(() => readAddress('postgres://me:12#34@db/site')).toThrow('as %23');
});

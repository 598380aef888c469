// @vitest-environment node
import { constants, generateKeyPairSync, privateDecrypt } from 'node:crypto';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { encryptSecret, encryptText, newSecret } from '../../src/dataProvider/seal';
import { cleanQuery, signText } from '../../src/engine/core/wire/envelope';
import {
  envelopeKeyFrom,
  newPrivateKey,
  openEnvelope,
} from '../../src/engine/server/http/envelope';

const between = (min: number, max: number) =>
  fc.integer({ min, max }).map((point) => String.fromCodePoint(point));

const chinese = fc.string({
  maxLength: 60,
  size: 'max',
  unit: fc.oneof(
    between(0x4e00, 0x9fff), // everyday characters
    between(0x20000, 0x2a6df), // rare ones, as in names
    between(0x1f600, 0x1f64f), // emoji
    between(0x20, 0x7e),
    fc.constantFrom('，', '。', '·', '\u3000', '\n', '\ufeff', '👩‍⚕️'),
  ),
});

afterEach(() => vi.restoreAllMocks());

test('DES matches the published vector', () => {
  expect(encryptText('{"name":"张三"}', 'aB3dE6gH')).toBe('GFjDFBmm8DT46Ys/JbO1CDVKqAcV58V6');
});

test('the server opens any Chinese text that the browser seals', () => {
  const serverKey = envelopeKeyFrom(newPrivateKey());
  const texts = fc.record({ keyword: chinese, name: chinese });
  const roundTrip = fc.property(
    texts,
    texts,
    fc.constantFrom('value', 'name'),
    (query, body, order) => {
      const secret = newSecret();
      const key = encryptSecret(secret, serverKey);
      const opened = openEnvelope(serverKey, order, {
        keyHeader: key,
        signHeader: encryptText(signText(query, order), secret),
        query: cleanQuery(query),
        body: JSON.stringify({ key, data: encryptText(JSON.stringify(body), secret) }),
      });
      expect(opened).toEqual(body);
    },
  );
  // One RSA result in 256 starts with a zero byte, which a careless encoder drops.
  fc.assert(roundTrip, { seed: 20_260_920, numRuns: 600 });
}, 60_000);

test('a public key is read in each form that OpenSSL writes, and nothing else is', () => {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const pem = (key, type) => key.export({ type, format: 'pem' });
  const key = { key: privateKey, padding: constants.RSA_NO_PADDING };
  const spki = pem(publicKey, 'spki');
  const bare = spki.split('\n').slice(1, -2).join('');
  for (const text of [spki, spki.replaceAll('\n', '\r\n'), bare, pem(publicKey, 'pkcs1')]) {
    const block = privateDecrypt(
      key,
      Buffer.from(encryptSecret('aB3dE6gH', { publicKey: text }), 'base64'),
    );
    expect([...block.subarray(0, 2)]).toEqual([0, 2]);
    expect(block.subarray(block.indexOf(0, 2) + 1).toString()).toBe('aB3dE6gH');
  }
  for (const text of ['', bare.slice(0, -4), pem(privateKey, 'pkcs1')]) {
    expect(() => encryptSecret('aB3dE6gH', { publicKey: text })).toThrow('is not an RSA key');
  }
});

test('evenly spread random bytes give evenly spread characters', () => {
  // Each secret is offered one byte value, and then zeros if it turns that value down.
  const firstCharacters = Array.from({ length: 256 }, (_, byte) => {
    const source = vi
      .spyOn(crypto, 'getRandomValues')
      .mockClear()
      .mockImplementation((bytes) => bytes.fill(0))
      .mockImplementationOnce((bytes) => bytes.fill(byte));
    const secret = newSecret();
    return source.mock.calls.length === 1 ? secret[0] : '';
  }).join('');
  const counts = [...new Set(firstCharacters)].map((one) => firstCharacters.split(one).length - 1);
  expect(counts).toEqual(Array(62).fill(4));
});

import { expect, test } from 'vitest';
import { stepsOf } from '../../../../src/features/children/web/changes';

const SEALED = { code: '0', indicated: true, sealed: true };
const said = (...exams) =>
  stepsOf(exams.map(({ verify = 1, ...teeth }) => ({ teeth, verify }))).map(({ changes }) =>
    changes.map(({ teeth, from, to }) => `${teeth.join()} ${from[1]} > ${to[1]}`),
  );

test('a tooth is compared with the last exam that charted it, after that treatment', () => {
  const recheck = { 16: { code: '6', retention: 'intact' }, 26: { code: '0', retention: 'lost' } };
  expect(
    said({ 16: SEALED, 26: SEALED }, { 55: { code: 'A' }, 65: { code: 'A' } }, recheck, {
      26: { code: '0' },
      55: { code: 'B' },
      65: { code: 'B' },
    }),
  ).toEqual([[], [], ['26 Sealed > Sealant lost'], ['55,65 Sound > Caries']]);
});

test('nothing is compared with a rejected exam, or with a tooth that was left out', () => {
  const [sound, caries] = [{ 16: { code: '0' } }, { 16: { code: '1' } }];
  expect(said(sound, { ...caries, verify: 2 }, { 16: { code: '9' } }, caries).slice(2)).toEqual([
    [],
    ['16 Sound > Caries'],
  ]);
});

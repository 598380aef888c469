import { expect, test } from 'vitest';
import { withoutSecrets } from '../../../src/engine/web/form/useSaveOnce';
import { keptIn, workIn } from '../../../src/engine/web/keptWork';
import { miniProgram } from '../../../src/resources/miniProgram';

test('finished uploads are kept, and those under way are not', () => {
  const done = { key: 'a', url: '/api/file/content/a' };
  const underWay = { key: 'b', url: 'blob:http://localhost/b' };
  workIn(1).live.form = {
    logo: underWay,
    cover: done,
    licences: [done, underWay],
    content: `<p>甲<img src="${underWay.url}" alt="b"><img src="${done.url}">乙</p>`,
  };
  expect(keptIn(1)).toStrictEqual({
    form: { cover: done, licences: [done], content: `<p>甲<img src="${done.url}">乙</p>` },
  });
});

test('a secret is never kept', () => {
  expect(withoutSecrets(miniProgram, { name: '甲', secret: 'hush' })).toEqual({ name: '甲' });
});

import { expect, test } from 'vitest';
import { scrub } from '../../../src/engine/server/runtime/log';

test.each([
  ['Key (id_card)=(§) already exists.', '33019920120101001X'],
  ['Key (id_card)=(§) already exists.', '330199 20120101 001x'],
  ['phone §', '12800000001'],
  ['phone §', '128-0000-0001'],
  ['phone §', '１２８０００００００１'],
  ['landline §', '0571-8888777'],
  ['token §', 'aB_-'.repeat(11)],
  ['in uploads/4/§/a.png', '0123456789abcdefabcdefab'],
  ['invalid input syntax for type integer: "§"', '阿依·古丽'],
  ['invalid input syntax for type integer: "§"', "nurgul o'Brien"],
  ['Key (name, grade)=(§) already exists.', 'Aygul Memet, 2'],
  ['SyntaxError: "§" is not valid JSON', 'Alice'],
  ["Cannot create property '§' on a number", 'Émile Zola'],
  ['no route /api/§', '%E5%BC%A0%E4%B8%89'],
  ['in the "/list§" route', '?keyword=Alice&page=1'],
  ['postgres://§@db/oral', 'admin:secret'],
])('the log hides the value in %s', (sentence, value) => {
  expect(scrub(sentence.replace('§', value))).toBe(sentence.replace('§', '[hidden]'));
});

test.each([
  'at process.processTicksAndRejections (node:internal/process/task_queues:95:5)',
  'at async serve (file:///opt/oral-health-admin/dist/server/serve.js:1204:17)',
  'connect ECONNREFUSED 192.168.100.200:5432 at 2026-12-25 17:05:00.123',
  'violates foreign key constraint "diagnose_model_type_id_model_type_id_fk"',
  'POST /api/fad/diagnose/:id/link',
])('the log keeps %s', (text) => {
  expect(scrub(text)).toBe(text);
});

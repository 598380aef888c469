// npm run fixture [-- NAME CHECKOUT]: stores a site that every later release must open. It is
// written by this version, or by the built checkout of another.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { schoolYearOf, today } from '../../src/config/calendar';
import { inDatabase } from './backups';
import { childNumbered } from './children';
import { ROOT, runCommand, serve } from './command';
import { removeFolder, scratchFolder } from './demoFolder';
import { png, upload } from './files';
import { FOLDER_FORMAT, keysIn, observe, RELEASES } from './releases';
import { planVisit } from './visit';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const [name = version, root = ROOT] = process.argv.slice(2);

/** Adds an exam with a parent's link, and a photo. Gives what finds them again. */
async function addWork(url) {
  const { doctor, model, exam } = await planVisit(url);
  const photo = await upload(doctor, png());
  const { id: caseId } = await doctor.post('/api/fad/diagnose', {
    modelId: model.id,
    ...childNumbered(1, { name: '𠮷测试', note: '引号 " \' 反斜杠 \\N\n第二行' }),
    photos: [photo],
    ...exam,
  });
  const link = await doctor.post(`/api/fad/diagnose/${caseId}/link`);
  return { caseId, fileKey: photo.key, link, year: schoolYearOf(today()) - 1 };
}

const data = scratchFolder();
const server = await serve(['--demo', '--no-jobs', '--data', data], { root });
let handles, seen;
try {
  handles = await addWork(server.url);
  seen = await observe(server.url, handles);
} finally {
  await server.stop();
}
const facts = await inDatabase({ data }, async (query) => ({
  migrations: await query('select name, checksum from migration order by name'),
  folderFormat: (await query(FOLDER_FORMAT))[0],
  keys: await keysIn(query),
}));

const folder = join(RELEASES, name);
removeFolder(folder);
mkdirSync(folder, { recursive: true });
const { status, output } = await runCommand([
  'backup',
  join(folder, 'site.tar.gz'),
  '--data',
  data,
]);
writeFileSync(
  join(folder, 'expected.json'),
  `${JSON.stringify({ ...facts, handles, seen }, null, 2)}\n`,
);
removeFolder(data);
process.stdout.write(output);
process.exitCode = status;

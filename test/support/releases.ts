// Sites as earlier releases wrote them. Each is a backup, and what that release showed of it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf } from './backups';
import { Client, PHONES } from './client';
import { ROOT } from './command';

export const RELEASES = join(ROOT, 'test/fixtures/releases');

export function releases() {
  return readdirSync(RELEASES).map((name) => ({
    name,
    file: join(RELEASES, name, 'site.tar.gz'),
    ...JSON.parse(readFileSync(join(RELEASES, name, 'expected.json'), 'utf8')),
  }));
}

/** A PostgreSQL opens a data folder only if all of these are its own. */
export const FOLDER_FORMAT = `
  select current_setting('server_version_num')::int / 10000 as major,
    pg_control_version as control, catalog_version_no as catalogue
  from pg_control_system()`;

const KEYS = "select name, md5(value) from setting where name in ('envelopeKey', 'fileSecret')";

export async function keysIn(query) {
  return Object.fromEntries((await query(KEYS)).map(Object.values));
}

const LISTS = ['sys/hospital', 'sys/school', 'sys/doctor', 'fad/model', 'fad/diagnose'];

const pick = (row, names) => Object.fromEntries(names.split(' ').map((name) => [name, row[name]]));

/** What users see of the site. Nothing here may depend on today's date. */
export async function observe(url, { caseId, fileKey, link, year }) {
  const root = await Client.signIn(url, PHONES.superAdmin);
  const doctor = await Client.signIn(url, PHONES.doctor);
  const totals = {};
  for (const list of LISTS) {
    totals[list] = (await root.get(`/api/${list}/list`)).total;
  }
  const figures = {};
  for (const modelTypeId of [1, 2]) {
    const query = { modelTypeId, yearType: 1, year };
    const { sum } = await root.get('/api/fad/statistics', query);
    figures[modelTypeId] = Object.fromEntries(
      Object.entries(sum).filter(([, value]) => Number.isInteger(value)),
    );
  }
  const address = await doctor.post('/api/file/address', { key: fileKey });
  const parent = await Client.at(url);
  return {
    publicKey: hashOf(parent.publicKey.export({ type: 'spki', format: 'der' })),
    totals,
    figures,
    case: pick(
      await doctor.get(`/api/fad/diagnose/${caseId}`),
      'name idCard guardianPhone birthDate examDate teeth note version createdAt',
    ),
    file: hashOf(Buffer.from(await (await fetch(url + address.url)).arrayBuffer())),
    report: pick(await parent.get(`/api/parent/report/${link}`), 'name idCard teeth'),
  };
}

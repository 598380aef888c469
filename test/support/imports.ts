import { csv } from './workbooks';

/** Posts a file, or rows as CSV, to a resource's import, and gives the whole answer. */
export function sendImport(client, api, content, fields = {}) {
  const quoted = (rows) => rows.map((row) => row.map((cell) => `"${cell ?? ''}"`));
  const body = new FormData();
  for (const [key, value] of Object.entries(fields)) {
    body.append(key, String(value));
  }
  body.append(
    'file',
    new Blob([Array.isArray(content) ? csv(quoted(content)) : content]),
    '表.csv',
  );
  return client.send(`${api}/import`, { method: 'POST', headers: client.headers, body });
}

/** The result, with each row's outcome and each problem as one line. Throws on a refusal. */
export async function importInto(client, api, content, fields = {}) {
  const { code, message, data } = await sendImport(client, api, content, fields);
  if (code !== 200) {
    throw new Error(`The import answered ${code}: ${message}`);
  }
  return {
    ...data,
    outcomes: data.rows.map(({ outcome }) => outcome),
    faults: data.problems.map(({ row, column, message: text }) => `${row} ${column}: ${text}`),
  };
}

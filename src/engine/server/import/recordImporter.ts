// The importer of a resource's records, which a manifest's `import` line asks for.
import { z } from 'zod';
import { groupedBy, inLanguage } from '@/config';
import { labelAt } from '../../core/childTable';
import { capitalised, shape } from '../../core/openapi/schemas';
import { sameValue } from '../../core/record';
import type { Resource, Row } from '../../core/resource';
import {
  importPath,
  importTemplatePath,
  type ImportedRow,
  type ImportResult,
} from '../../core/wire';
import { resources, takeTurn } from '../database';
import { readInThread } from '../spreadsheet/thread';
import { byUniqueKey } from './byUniqueKey';
import { readEntries } from './check';
import { loadJob, recordTemplate, searchColumns } from './columns';
import { shown, WHOLE_ROW, type Column, type Entry, type ImportJob, type Matcher } from './entries';
import type { findLines, FoundLines } from './lines';
import type { Importer, Say } from './pipeline';
import { saveEntries, type Done } from './save';

const form = z.object({
  addOnly: z.stringbool().default(false).describe('Leave the records that exist as they are'),
});

function valueIn({ name, part }: Column, row: Row): unknown {
  return part ? part.value(row) : row[name];
}

/** Compares with the record as it was written, so that what the hooks changed is listed too. */
function describeRow(job: ImportJob, entry: Entry, { outcome, row }: Done, say: Say): ImportedRow {
  const { before = row } = entry;
  const changed = (before === row ? [] : job.columns).filter(
    (column) => !column.field.computed && !sameValue(valueIn(column, before), valueIn(column, row)),
  );
  const replaced = changed
    .filter((column) => [valueIn(column, before) ?? []].flat().length > 0)
    .map((column) => ({
      column: say(column.field.label),
      from: say(shown(column, before)),
      to: say(shown(column, row)),
    }));
  const filled = changed.length - replaced.length;
  return { sheet: entry.sheet, row: entry.row, title: row.displayName, outcome, filled, replaced };
}

/** Each row's problems come in the order of the file's columns. */
function listProblems(
  { columns, resource }: ImportJob,
  { headings, hidden }: FoundLines,
  entries: readonly Entry[],
  say: Say,
): ImportResult['problems'] {
  const order = [WHOLE_ROW, ...Object.keys(headings)];
  const position = (name: string): number =>
    order.includes(name) ? order.indexOf(name) : order.length;
  const heading = (name: string): string => {
    const label =
      columns.find((one) => one.name === name)?.field.label ?? labelAt(resource.fields, name);
    return headings[name] ?? (label ? say(label) : '');
  };
  return [
    ...hidden.map(({ message, ...place }) => ({ ...place, column: '', message: say(message) })),
    ...entries.flatMap(({ sheet, row, problems }) =>
      Object.entries(problems)
        .sort(([one], [other]) => position(one) - position(other))
        .map(([name, problem]) => ({ sheet, row, column: heading(name), message: say(problem) })),
    ),
  ];
}

/** Each new record's title and key, with whatever its creation handed out. */
function listHandout(
  { context, resource, columns }: ImportJob,
  done: Done[],
  say: Say,
): string[][] {
  const extras = Object.entries(context.behaviours[resource.name]?.extras ?? {});
  const naming = columns.filter(
    ({ name }) => name === resource.title || resource.unique[0]?.includes(name),
  );
  const rows = done
    .filter(({ row }) => extras.some(([name]) => name in row))
    .map(({ row }) => [
      ...naming.map((column) => say(shown(column, row))),
      ...extras.map(([name]) => String(row[name])),
    ]);
  const labels = [...naming.map(({ field }) => field.label), ...extras.map(([, label]) => label)];
  return rows.length > 0 ? [labels.map(say), ...rows] : [];
}

/** Each different warning once, at the first row that has it. */
function entryWarnings(entries: readonly Entry[]): FoundLines['warnings'] {
  return [...groupedBy(entries, ({ warning }) => warning?.[0]).values()].flatMap(
    ([{ sheet, row, warning }]) => (warning ? { sheet, row, message: warning } : []),
  );
}

export function recordImporter(
  resource: Resource,
  matcher: Matcher,
): Importer<typeof form, FoundLines> {
  const [name, access] = [capitalised(resource.name), { right: 'create', of: resource }];
  const maxRows = resource.import?.maxRows ?? 0;
  return {
    resource,
    paths: [importPath(resource)],
    form,
    uploadCall: {
      id: `import${name}`,
      summary: [`导入，至多${maxRows}行`, `Import up to ${maxRows} rows`],
      access,
      answer: shape<ImportResult>('ImportResult'),
    },
    templateCall: {
      path: importTemplatePath(resource),
      id: `templateFor${name}`,
      summary: ['导入模板', 'An empty sheet to import'],
      access,
      query: { language: { enum: ['zh', 'en'], default: 'zh' } },
    },
    async template(call) {
      const say: Say = (label) => inLanguage(label, call.query.language === 'en' ? 'en' : 'zh');
      const template = await recordTemplate(await loadJob(call, resource, matcher), say);
      return {
        ...template,
        fileName: `${template.sheetName}${say(['导入模板', ' import template'])}.xlsx`,
      };
    },
    async open(outer, { fields: { addOnly }, say }) {
      const job = await loadJob(outer, resource, matcher);
      const search = {
        columns: searchColumns(job),
        title: resource.title,
        maxRows,
        ignored: matcher.ignored,
      };
      return {
        read: (bytes) => readInThread<typeof findLines>('records', bytes, search),
        lock: ({ db }) => takeTurn(db, `import ${resource.name}`),
        planned: matcher.planned,
        async apply(context, found, checkTime) {
          const entries = await readEntries(job, found.lines);
          const saved = await saveEntries({ ...job, context }, entries, addOnly, checkTime);
          return async () => {
            const done = [...saved.values()];
            const answer: ImportResult = {
              rows: entries.flatMap((entry) => {
                const outcome = saved.get(entry);
                return outcome ? describeRow(job, entry, outcome, say) : [];
              }),
              problems: listProblems(job, found, entries, say),
              unread: found.unread,
              skipped: found.skipped,
              warnings: [...found.warnings, ...entryWarnings([...saved.keys()])].map((one) => ({
                ...one,
                message: say(one.message),
              })),
              handout: listHandout(job, done, say),
            };
            const written = done.filter(({ outcome }) => ['added', 'updated'].includes(outcome));
            return { answer, rowIds: written.map(({ row }) => row.id) };
          };
        },
      };
    },
  };
}

/** The features' importers, and one by unique key for each other resource that can be imported. */
export function withDefaultImporters(importers: readonly Importer[]): Importer[] {
  const taken = importers.flatMap(({ paths }) => paths);
  const others = resources.all.filter((one) => one.import && !taken.includes(importPath(one)));
  return [...importers, ...others.map((resource) => recordImporter(resource, byUniqueKey))];
}

// Puts entries of the audit trail into words, with the names of the rows that they mention.
import { and, eq, inArray } from 'drizzle-orm';
import {
  findChoice,
  formatTime,
  joinWithCommas,
  joinWithSemicolons,
  verbatim,
  wordsIn,
  type Choice,
  type Label,
} from '@/config';
import { regionNames } from '@/config/regions';
import { isTable, rowsIn } from '../../core/childTable';
import { flagWords, isPersonal, isReferring, type Field, type Fields } from '../../core/fields';
import { mask } from '../../core/formats';
import { actionWords } from '../../core/log';
import { isEmpty, isId } from '../../core/parse';
import { inEdition, sameValue } from '../../core/record';
import type { Resource, Values } from '../../core/resource';
import type { Change, StoredFile, Story } from '../../core/wire';
import { audit, hasId, resources, tableOf, type Changes } from '../database';
import { WHOLE_LIST, type Context } from '../gateway';
import { rowChanges } from './childRows';
import { isUnlogged } from '../gateway/audit';

type Mention = readonly [resource: string, id: number];

interface Subject {
  readonly name: string | null;
  /** The name with its resource's `loggedMark`. */
  readonly markedName: string | null;
  /** As it is, or as it was when it was deleted. */
  readonly values: Values;
  readonly deleted: boolean;
}

type Subjects = (...mention: Mention) => Subject | undefined;

function nameIn(resource: Resource, values: Values, { principal }: Context): string | null {
  const { title, businessTitle = title, fields } = resource;
  const name = (principal.edition === 'business' && values[businessTitle]) || values[title];
  if (typeof name !== 'string') {
    return null;
  }
  return fields[title] && isPersonal(fields[title]) ? mask(name) : name;
}

function sideOf(changes: Changes, side: 'from' | 'to'): Values {
  return Object.fromEntries(
    Object.entries(changes).map(([name, change]) => [name, change !== 'changed' && change[side]]),
  );
}

/** What a deleted row held is in the entry of its deletion. */
async function deletedRows({ db }: Context, resource: Resource, ids: number[]): Promise<Values[]> {
  const deletions = await db
    .select()
    .from(audit)
    .where(
      and(eq(audit.resource, resource.name), inArray(audit.rowId, ids), eq(audit.action, 'delete')),
    );
  return deletions.map(({ rowId, changes }) => ({ ...sideOf(changes, 'from'), id: rowId }));
}

/** Ignores the scope: whoever may see an entry may see the names in it. */
async function loadSubjects(context: Context, mentions: readonly Mention[]): Promise<Subjects> {
  const found = new Map<string, Subject>();
  for (const resource of resources.records) {
    const ids = new Set(mentions.flatMap(([name, id]) => (name === resource.name ? id : [])));
    const title = resource.fields[resource.title];
    const add = async (rows: Values[], deleted: boolean): Promise<void> => {
      const source = (values: Values): Mention[] =>
        title?.kind === 'reference' ? [[title.target, Number(values[resource.title])]] : [];
      const sources = rows.flatMap(source).filter(([, id]) => isId(id));
      const titles = sources.length > 0 ? await loadSubjects(context, sources) : undefined;
      rows.forEach((values) => {
        const [mention] = source(values);
        const name =
          nameIn(resource, values, context) ?? (mention && titles?.(...mention)?.name) ?? null;
        const mark = context.behaviours[resource.name]?.loggedMark?.(values);
        const markedName = name && mark ? `${name} (${mark})` : name;
        found.set(`${resource.name} ${Number(values.id)}`, { name, markedName, values, deleted });
        ids.delete(Number(values.id));
      });
    };
    if (ids.size > 0) {
      const present = hasId(resource, [...ids]);
      await add(await context.db.select().from(tableOf(resource)).where(present), false);
    }
    if (ids.size > 0) {
      await add(await deletedRows(context, resource, [...ids]), true);
    }
  }
  return (resource, id) => {
    const subject = found.get(`${resource} ${id}`);
    // Unmarked, a change from one namesake to another would read as no change.
    const hasNamesake =
      subject?.name !== subject?.markedName &&
      [...found.values()].some(
        ({ name, markedName }) =>
          name === subject?.name && markedName !== name && markedName !== subject.markedName,
      );
    return subject && hasNamesake ? { ...subject, name: subject.markedName } : subject;
  };
}

const EXCERPT_LENGTH = 300;

function excerpt(html: string): string {
  const characters = Array.from(wordsIn(html));
  return characters.slice(0, EXCERPT_LENGTH).join('') + (characters[EXCERPT_LENGTH] ? '…' : '');
}

function itemInWords(field: Field, item: unknown, subjects: Subjects): Label {
  switch (field.kind) {
    case 'text':
    case 'longText':
    case 'number':
    case 'date':
      return verbatim(String(item));
    case 'money':
      return verbatim(`¥${String(item)}`);
    case 'moment':
      return verbatim(formatTime(String(item)));
    case 'flag':
      return flagWords(field)[item ? 'on' : 'off'];
    case 'choice':
    case 'choices':
      return findChoice(field.choices, item)?.label ?? ['已取消的选项', 'A former option'];
    case 'region':
      return verbatim(regionNames(String(item)).join(' / '));
    case 'reference':
    case 'references': {
      const name = subjects(field.target, Number(item))?.name;
      return name ? verbatim(name) : ['已删除的记录', 'A deleted record'];
    }
    case 'image':
    case 'files':
    case 'video':
    case 'audio':
      return verbatim((item as StoredFile).name);
    case 'richText':
      return verbatim(excerpt(String(item)));
    case 'data':
    case 'table':
    case 'secret':
      return field.label;
  }
}

/** Null for an empty value. */
function inWords(field: Field, value: unknown, subjects: Subjects): Label | null {
  const items = [value].flat().filter((item) => !isEmpty(item));
  return items.length > 0
    ? joinWithCommas(items.map((item) => itemInWords(field, item, subjects)))
    : null;
}

export type Entry = typeof audit.$inferSelect;

export interface DescribedEntry {
  readonly entry: Entry;
  readonly subject: Subject | undefined;
  readonly story: Story;
}

const OTHER_ACTION: Choice = { value: 'other', label: ['其他操作', 'Another action'] };
const IN_BATCH: Label = [
  '与其他记录一并新增，初始内容未另行记录',
  'Added together with other records, so its first values were not logged',
];

/** The manifest of the log that shows the audit trail, if the product has one. */
export function auditLog(): Resource | undefined {
  return resources.all.find(({ log }) => log?.auditActions);
}

/** Undefined for a resource that has been removed since. */
export function loggedResource(entry: Entry): Resource | undefined {
  return resources.all.find(({ name }) => name === entry.resource);
}

/** The row's fields, and those that the entry's action asks. */
function loggedFields(entry: Entry): Fields {
  const { fields, actions } = loggedResource(entry) ?? {};
  return { ...fields, ...actions?.[entry.action]?.fields };
}

function referredTo(fields: Fields, row: Values): Mention[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    if (isTable(field)) {
      return rowsIn(row[name]).flatMap((each) => referredTo(field.columns, each));
    }
    const ids = [row[name]].flat().filter(isId);
    return isReferring(field) ? ids.map((id): Mention => [field.target, id]) : [];
  });
}

function mentionsIn({ behaviours }: Context, entry: Entry): Mention[] {
  const fields = loggedFields(entry);
  const referred = (['from', 'to'] as const).flatMap((side) =>
    referredTo(fields, sideOf(entry.changes, side)),
  );
  const splits = Object.entries(behaviours[entry.resource]?.loggedParts ?? {});
  const inParts = splits.flatMap(([name, split]) => {
    const change = entry.changes[name];
    const values = change && change !== 'changed' ? [change.from, change.to] : [];
    return values
      .flatMap((value) => split(value, {}))
      .flatMap(({ mention }) => (mention ? [mention] : []));
  });
  return [[entry.resource, entry.rowId], ...referred, ...inParts];
}

function fieldChanges(
  { behaviours }: Context,
  entry: Entry,
  [name, field]: readonly [string, Field],
  change: Changes[string],
  subjects: Subjects,
): Change[] {
  const { label } = field;
  const split = behaviours[entry.resource]?.loggedParts?.[name];
  // A field that was made personal later has values in its older entries.
  if (change === 'changed' || isUnlogged(field)) {
    return [{ label }];
  }
  if (isTable(field)) {
    return rowChanges(field, change, (column, value) => inWords(column, value, subjects));
  }
  if (split) {
    const row = subjects(entry.resource, entry.rowId)?.values ?? {};
    const [before, after] = [split(change.from, row), split(change.to, row)];
    const wordsAt = (parts: typeof before, key: string): Label | null => {
      const { words = null, mention } = parts.find((part) => part.key === key) ?? {};
      const named = mention && subjects(...mention)?.name;
      return words && named ? joinWithSemicolons([words, verbatim(named)]) : words;
    };
    return [...new Map([...before, ...after].map((part) => [part.key, part.label]))]
      .sort(([one], [other]) => Number(one) - Number(other))
      .map(([key, partLabel]) => ({
        label: partLabel,
        from: wordsAt(before, key),
        to: wordsAt(after, key),
      }))
      .filter(({ from, to }) => !sameValue(from, to));
  }
  const [from, to] = [inWords(field, change.from, subjects), inWords(field, change.to, subjects)];
  // An answer may repeat the row's value. Two values that only read alike are a change.
  const readAlike = sameValue(from, to) && !sameValue(change.from, change.to);
  return [field.kind === 'data' || readAlike ? { label } : { label, from, to }];
}

/** An internal field, such as an import's number, which would mean nothing to a reader. */
function isBookkeeping({ hidden, computed, kind }: Field): boolean {
  return hidden === true && (computed === true || kind === 'number');
}

function noteOn({ action, rowId, changes }: Entry): Label | undefined {
  if (rowId === WHOLE_LIST.rowId) {
    return ['整个列表', 'The whole list'];
  }
  return action === 'create' && Object.keys(changes).length === 0 ? IN_BATCH : undefined;
}

function describeEntry(context: Context, entry: Entry, subjects: Subjects): Story {
  const resource = loggedResource(entry);
  const changes = Object.entries(loggedFields(entry))
    .filter(([, field]) => !isBookkeeping(field) && inEdition(field, context.principal.edition))
    .flatMap((named) => {
      const change = entry.changes[named[0]];
      return change ? fieldChanges(context, entry, named, change, subjects) : [];
    });
  const deed =
    findChoice(actionWords(auditLog()?.log?.auditActions ?? [], resource?.actions), entry.action) ??
    OTHER_ACTION;
  return { deed, changes, note: noteOn(entry) };
}

export async function describeEntries(
  context: Context,
  entries: readonly Entry[],
): Promise<DescribedEntry[]> {
  const subjects = await loadSubjects(
    context,
    entries.flatMap((entry) => mentionsIn(context, entry)),
  );
  return entries.map((entry) => ({
    entry,
    subject: subjects(entry.resource, entry.rowId),
    story: describeEntry(context, entry, subjects),
  }));
}

// Turns entries of the audit trail into words.
import { findChoice, type Choice } from '../../../config/enumerations';
import type { Label } from '../../../config/label';
import { isPersonal, isReferring, type Field } from '../../core/fields';
import { actionWords } from '../../core/log';
import { isId } from '../../core/parse';
import { inEdition, sameValue } from '../../core/record';
import type { Resource } from '../../core/resource';
import type { Change, Story } from '../../core/wire/logs';
import type { audit, Changes } from '../database/system/logs';
import { resources } from '../database/tables';
import { WHOLE_LIST, type Context } from '../gateway';
import { subjectsOf, type Mention, type Subject, type Subjects } from './subjects';
import { inWords } from './words';

export type Entry = typeof audit.$inferSelect;

export interface Told {
  readonly entry: Entry;
  readonly subject: Subject | undefined;
  readonly story: Story;
}

const OTHER_DEED: Choice = { value: 'other', label: ['其他操作', 'Another action'] };
const IN_BATCH: Label = [
  '与其他记录一并新增，初始内容未另行记录',
  'Added together with other records, so its first values were not logged',
];

/** The manifest of the log that shows the audit trail, if the product has one. */
export function auditLog(): Resource | undefined {
  return resources.all.find(({ log }) => log?.auditActions);
}

/** Undefined for a resource that has been removed since. */
export function resourceOf(entry: Entry): Resource | undefined {
  return resources.all.find(({ name }) => name === entry.resource);
}

function mentionsIn(entry: Entry): Mention[] {
  const referred = Object.entries(entry.changes).flatMap(([name, change]) => {
    const field = resourceOf(entry)?.fields[name];
    if (!field || !isReferring(field) || change === 'changed') {
      return [];
    }
    return [change.from, change.to]
      .flat()
      .filter(isId)
      .map((id): Mention => [field.target, id]);
  });
  return [[entry.resource, entry.rowId], ...referred];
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
  if (change === 'changed' || isPersonal(field) || field.unlogged) {
    return [{ label }];
  }
  if (split) {
    const row = subjects(entry.resource, entry.rowId)?.values ?? {};
    const [before, after] = [split(change.from, row), split(change.to, row)];
    return [...new Map([...before, ...after].map((part) => [part.key, part.label]))]
      .sort(([one], [other]) => Number(one) - Number(other))
      .map(([key, partLabel]) => ({
        label: partLabel,
        from: before.find((part) => part.key === key)?.words ?? null,
        to: after.find((part) => part.key === key)?.words ?? null,
      }))
      .filter(({ from, to }) => !sameValue(from, to));
  }
  const [from, to] = [inWords(field, change.from, subjects), inWords(field, change.to, subjects)];
  return [field.kind === 'data' || sameValue(from, to) ? { label } : { label, from, to }];
}

/** Such as an import's number, which would mean nothing to a reader. */
function isBookkeeping({ hidden, computed, kind }: Field): boolean {
  return hidden === true && (computed === true || kind === 'number');
}

function noteOn({ action, rowId, changes }: Entry): Label | undefined {
  if (rowId === WHOLE_LIST.rowId) {
    return ['整个列表', 'The whole list'];
  }
  return action === 'create' && Object.keys(changes).length === 0 ? IN_BATCH : undefined;
}

function storyOf(context: Context, entry: Entry, subjects: Subjects): Story {
  const resource = resourceOf(entry);
  const changes = Object.entries(resource?.fields ?? {})
    .filter(([, field]) => !isBookkeeping(field) && inEdition(field, context.principal.edition))
    .flatMap((named) => {
      const change = entry.changes[named[0]];
      return change ? fieldChanges(context, entry, named, change, subjects) : [];
    });
  const deed =
    findChoice(actionWords(auditLog()?.log?.auditActions ?? [], resource?.actions), entry.action) ??
    OTHER_DEED;
  return { deed, changes, note: noteOn(entry) };
}

export async function tell(context: Context, entries: readonly Entry[]): Promise<Told[]> {
  const subjects = await subjectsOf(context, entries.flatMap(mentionsIn));
  return entries.map((entry) => ({
    entry,
    subject: subjects(entry.resource, entry.rowId),
    story: storyOf(context, entry, subjects),
  }));
}

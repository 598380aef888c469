// From names in cells to ids. A name may mean only a row that the form's selector would offer this
// user, narrowed by the references that the field lies `within`.
import { and, inArray } from 'drizzle-orm';
import { groupedBy } from '@/config';
import { conditionFrom } from '../../core/conditions';
import { isPersonal, isReferring, type ReferringField } from '../../core/fields';
import type { Parsed } from '../../core/parse';
import { applies } from '../../core/record';
import type { Resource, Row, Values } from '../../core/resource';
import { columnOf, columnsNamed, hasId, resources, tableOf } from '../database';
import { may, readableScope, readAll, type Context } from '../gateway';
import { wideLookupScope } from '../gateway/scope';
import { titleSql } from '../gateway/selection';
import { isBlank, itemsIn, memoised, spelling } from '../spreadsheet/values';
import { shown, type Entry, type ImportJob } from './entries';
import * as fault from './faults';

/** With the fields by which the reference is narrowed. */
interface Target extends Values {
  readonly id: number;
  readonly name: string;
}

/** The rows that a reference may name. */
interface Directory {
  readonly resource: Resource;
  readonly targets: ReadonlyMap<unknown, Target>;
  /** By name, or by what `tellApart` gives. */
  readonly named: (text: string) => Target[];
  /** Those whose name holds the text or is held in it, as with a short form. */
  readonly alike: (text: string) => Target[];
  /** The name, with what sets it apart from its namesakes. */
  readonly tellApart: (target: Pick<Target, 'id' | 'name'>) => string;
}

export async function loadTargets(context: Context, field: ReferringField): Promise<Target[]> {
  const { db, principal } = context;
  const resource = resources.named(field.target);
  if (!may(context, 'lookup', resource)) {
    return [];
  }
  const names = ['id', ...Object.keys(field.within ?? {})];
  const scope = field.kind === 'reference' && field.wide ? wideLookupScope : readableScope;
  const suitable = Object.entries(conditionFrom(field.where)).map(([name, values]) =>
    inArray(columnOf(resource, name), [...values]),
  );
  const targets = await db
    .select({
      ...columnsNamed(resource, names),
      name: titleSql(resource, principal.edition),
    })
    .from(tableOf(resource))
    .where(and(scope(resource, principal), ...suitable))
    .orderBy(columnOf(resource, 'id'));
  return targets as Target[];
}

/** A row's unique key without its title, such as a phone number or a region. */
function keyDetails({ unique: [key = []], title, fields }: Resource, row: Row): string {
  const details = Object.entries(fields)
    .filter(([name, field]) => key.includes(name) && name !== title && !isPersonal(field))
    .map(([name, field]) => shown({ name, field, aliases: [] }, row)[0]);
  return details.join(' ').replaceAll(' / ', '').trim();
}

/** `texts` are the cells to be looked up, so that only their namesakes need be read in full. */
export async function loadDirectory(
  context: Context,
  field: ReferringField,
  texts: readonly string[],
): Promise<Directory> {
  const resource = resources.named(field.target);
  const all = await loadTargets(context, field);
  const targets = new Map<unknown, Target>(all.map((target) => [target.id, target]));
  const byName = groupedBy(all, ({ name }) => spelling(name));

  const written = [...new Set(texts)].map(spelling).join('\n');
  const namesakes = [...byName].flatMap(([name, group]) =>
    group.length > 1 && written.includes(name) ? group.map(({ id }) => id) : [],
  );
  const readable =
    namesakes.length > 0 && may(context, 'read', resource)
      ? await readAll(context, resource, hasId(resource, namesakes))
      : [];
  // Rows that differ only in spelling are told apart by their numbers.
  const byKey = groupedBy(readable, (row) => spelling(row.displayName + keyDetails(resource, row)));
  const distinct = [...byKey.values()].filter((rows) => rows.length === 1).flat();
  const details = new Map(distinct.map((row) => [row.id, keyDetails(resource, row)]));
  const tellApart: Directory['tellApart'] = ({ id, name }) =>
    `${name}（${details.get(id) || `#${id}`}）`;
  const byDetails = groupedBy(
    namesakes.flatMap((id) => targets.get(id) ?? []),
    (target) => spelling(tellApart(target)),
  );

  const named = (text: string): Target[] => {
    const key = spelling(text);
    const [, name = '', id] = /^(.*)\(#(\d+)\)$/.exec(key) ?? [];
    const numbered = byName.get(name)?.filter((target) => target.id === Number(id));
    return byName.get(key) ?? byDetails.get(key) ?? numbered ?? [];
  };
  const alike = memoised((text) =>
    all.filter(({ name }) => name.includes(text) || text.includes(name)),
  );
  return { resource, targets, named, alike, tellApart };
}

interface Reference {
  readonly field: ReferringField;
  readonly directory: Directory;
}

/** By column name, the wider ones first. */
export type References = ReadonlyMap<string, Reference>;

export async function loadReferences(
  job: ImportJob,
  entries: readonly Entry[],
): Promise<References> {
  const references = new Map<string, Reference>();
  for (const { name, field, custom } of job.columns) {
    if (!isReferring(field) || custom) {
      continue;
    }
    const texts = entries.flatMap(({ cells }) => cells[name]?.text ?? []);
    if (texts.length > 0 || field.required) {
      references.set(name, { field, directory: await loadDirectory(job.context, field, texts) });
    }
  }
  return references;
}

function widerFields({ within = {} }: ReferringField): [theirs: string, ours: string][] {
  return Object.entries(within).filter(([, ours]) => ours !== 'id');
}

/** Whether a target lies within the row's wider references, directly or through one left empty. */
function fits(
  references: References,
  field: ReferringField,
  target: Target,
  values: Values,
): boolean {
  return widerFields(field).every(([theirs, ours]) => {
    const wider = references.get(ours);
    if (values[ours] !== undefined || !wider?.field.required) {
      return target[theirs] === (values[ours] ?? target[theirs]);
    }
    const above = wider.directory.targets.get(target[theirs]);
    return above !== undefined && fits(references, wider.field, above, values);
  });
}

function fitting(
  references: References,
  field: ReferringField,
  targets: Iterable<Target>,
  values: Values,
): Target[] {
  return [...targets].filter((target) => fits(references, field, target, values));
}

/** A row that names only the narrowest reference gets the wider ones from that target. */
function fillInWider(references: References, name: string, values: Values): void {
  const reference = references.get(name);
  const target = reference?.directory.targets.get(values[name]);
  for (const [theirs, ours] of reference && target ? widerFields(reference.field) : []) {
    if (references.get(ours)?.field.required) {
      values[ours] ??= target?.[theirs];
      fillInWider(references, ours, values);
    }
  }
}

function findTarget(
  references: References,
  { field, directory }: Reference,
  text: string,
  values: Values,
): Parsed<number> {
  const [first, ...others] = fitting(references, field, directory.named(text), values);
  if (!first) {
    const alike = fitting(references, field, directory.alike(text), values);
    const names = [...new Set(alike.map(({ name }) => name))];
    return { problem: fault.unknownName(text, directory.resource.label, names) };
  }
  return others.length === 0
    ? { value: first.id }
    : { problem: fault.ambiguous(text, [first, ...others].map(directory.tellApart)) };
}

function widerHasProblem(references: References, field: ReferringField, entry: Entry): boolean {
  return widerFields(field).some(([, ours]) => {
    const wider = references.get(ours);
    return ours in entry.problems || (wider && widerHasProblem(references, wider.field, entry));
  });
}

export function resolveReferences(references: References, entry: Entry): void {
  const { cells, values, problems } = entry;
  for (const [name, reference] of references) {
    const { field, directory } = reference;
    const cell = cells[name];
    const isKnown = (text: string): boolean => directory.named(text).length > 0;
    if (
      !cell ||
      (isBlank(cell) && !isKnown(cell.text)) ||
      widerHasProblem(references, field, entry)
    ) {
      continue;
    }
    const texts = field.kind === 'reference' ? [cell.text] : itemsIn(cell.text, isKnown);
    const ids = texts.map((text) => findTarget(references, reference, text, values));
    const wrong = ids.flatMap(({ problem }) => (problem ? [problem] : []));
    if (wrong.length > 0) {
      problems[name] = fault.together(wrong);
    } else {
      values[name] = field.kind === 'reference' ? ids[0]?.value : ids.map(({ value }) => value);
      fillInWider(references, name, values);
    }
  }
}

/** As in the form, a required reference with only one possible target is filled in. */
export function fillInSoleChoices(references: References, entry: Entry, defaults: Values): void {
  for (const [name, { field, directory }] of references) {
    const known = { ...defaults, ...entry.values };
    const isOpen = field.kind === 'reference' && field.required && !known[name];
    const wider = widerFields(field).map(([, ours]) => known[ours]);
    if (isOpen && applies(field, known) && wider.length > 0 && wider.every(Boolean)) {
      const offered = fitting(references, field, directory.targets.values(), known);
      if (offered.length > 1) {
        entry.problems[name] ??= fault.mustChoose(offered.map((target) => target.name));
      } else {
        entry.values[name] = offered[0]?.id;
      }
    }
  }
}

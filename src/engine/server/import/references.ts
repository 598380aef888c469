// From names in cells to ids, each narrowed by the references that it lies `within`.
import { isReferring } from '../../core/fields';
import type { Parsed } from '../../core/parse';
import { applies } from '../../core/record';
import type { Values } from '../../core/resource';
import { isBlank } from '../spreadsheet/values';
import { directoryOf, type Directory, type Referring, type Target } from './directory';
import * as fault from './faults';
import type { Entry, Job } from './job';
import { itemsIn } from './words';

interface Reference {
  readonly field: Referring;
  readonly directory: Directory;
}

/** By column name, the wider ones first. */
export type References = ReadonlyMap<string, Reference>;

export async function referencesIn(job: Job, entries: readonly Entry[]): Promise<References> {
  const references = new Map<string, Reference>();
  for (const { name, field, own } of job.columns) {
    const texts = entries.flatMap(({ cells }) => cells[name]?.text ?? []);
    if (isReferring(field) && !own && (texts.length > 0 || field.required)) {
      references.set(name, { field, directory: await directoryOf(job.context, field, texts) });
    }
  }
  return references;
}

function withinOf({ within = {} }: Referring): [theirs: string, ours: string][] {
  return Object.entries(within).filter(([, ours]) => ours !== 'id');
}

/** A department fits a row that names only a hospital if its campus does. */
function fits(references: References, field: Referring, target: Target, values: Values): boolean {
  return withinOf(field).every(([theirs, ours]) => {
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
  field: Referring,
  targets: Iterable<Target>,
  values: Values,
): Target[] {
  return [...targets].filter((target) => fits(references, field, target, values));
}

/** A row that names only its department gets the campus and the hospital from it. */
function fillInWider(references: References, name: string, values: Values): void {
  const reference = references.get(name);
  const target = reference?.directory.targets.get(values[name]);
  for (const [theirs, ours] of reference && target ? withinOf(reference.field) : []) {
    if (references.get(ours)?.field.required) {
      values[ours] ??= target?.[theirs];
      fillInWider(references, ours, values);
    }
  }
}

function idOf(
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

function awaitsWider(references: References, field: Referring, entry: Entry): boolean {
  return withinOf(field).some(([, ours]) => {
    const wider = references.get(ours);
    return ours in entry.problems || (wider && awaitsWider(references, wider.field, entry));
  });
}

export function resolveReferences(references: References, entry: Entry): void {
  const { cells, values, problems } = entry;
  for (const [name, reference] of references) {
    const { field, directory } = reference;
    const cell = cells[name];
    const isKnown = (text: string): boolean => directory.named(text).length > 0;
    if (!cell || (isBlank(cell) && !isKnown(cell.text)) || awaitsWider(references, field, entry)) {
      continue;
    }
    const texts = field.kind === 'reference' ? [cell.text] : itemsIn(cell.text, isKnown);
    const ids = texts.map((text) => idOf(references, reference, text, values));
    const wrong = ids.flatMap(({ problem }) => (problem ? [problem] : []));
    if (wrong.length > 0) {
      problems[name] = fault.together(wrong);
    } else {
      values[name] = field.kind === 'reference' ? ids[0]?.value : ids.map(({ value }) => value);
      fillInWider(references, name, values);
    }
  }
}

/** As in the form, a new row takes the only campus of its hospital without being told. */
export function fillInSoleChoices(references: References, entry: Entry, defaults: Values): void {
  for (const [name, { field, directory }] of references) {
    const known = { ...defaults, ...entry.values };
    const isOpen = field.kind === 'reference' && field.required && !known[name];
    const wider = withinOf(field).map(([, ours]) => known[ours]);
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

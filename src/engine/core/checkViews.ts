// The manifest check, for trees, calendars, sections and copying.
import { suggestion } from './checkFields';
import { grantsFor } from './permissions';
import { isAlwaysFilled } from './record';
import type { Resource } from './resource';

function* unknownNames({ fields, list, sections = [], copy }: Resource): Generator<string> {
  const known = Object.keys(fields);
  const uses: (readonly [place: string, used: readonly (string | undefined)[]])[] = [
    ['list.tree', [list.tree]],
    ['list.calendar', [list.calendar?.start, list.calendar?.end, list.calendar?.part]],
    ['copy.except', typeof copy === 'object' ? copy.except : []],
    ...sections.map((section) => [`section "${section.label[1]}"`, section.fields] as const),
  ];
  for (const [place, used] of uses) {
    for (const name of used) {
      if (name !== undefined && !known.includes(name)) {
        yield `${place} names "${name}", which is not a field. ${suggestion(name, known)}`;
      }
    }
  }
}

function* treeFaults({ name, fields, list, title }: Resource): Generator<string> {
  const parent = fields[list.tree ?? ''];
  if (parent && (parent.kind !== 'reference' || parent.target !== name)) {
    yield `list.tree names "${list.tree}". Name a reference to ${name}.`;
  }
  if (parent && !list.columns.includes(title)) {
    yield `A tree indents and folds its rows by their title. Add "${title}" to list.columns.`;
  }
  if (parent && (list.large || list.calendar)) {
    yield 'A tree is read whole, and is the only view of its list. Take out list.large and list.calendar.';
  }
}

function* calendarFaults({ fields, list: { calendar } }: Resource): Generator<string> {
  const [start, end] = [fields[calendar?.start ?? ''], fields[calendar?.end ?? '']];
  if (!calendar || !start) {
    return;
  }
  if ((fields[calendar.part ?? '']?.kind ?? 'choice') !== 'choice') {
    yield `list.calendar is divided by "${calendar.part}". Name a choice.`;
  }
  if (!['date', 'moment'].includes(start.kind) || !isAlwaysFilled(start)) {
    yield `list.calendar starts at "${calendar.start}". Name a date or moment that is required in every row.`;
  } else if (
    end &&
    !(end.kind === start.kind && 'atLeast' in end && end.atLeast === calendar.start)
  ) {
    yield `list.calendar ends at "${calendar.end}". Name a ${start.kind} with atLeast: '${calendar.start}'.`;
  }
}

function* sectionFaults({ sections = [] }: Resource): Generator<string> {
  const names = sections.flatMap(({ fields }) => fields);
  for (const name of new Set(names.filter((each, at) => names.indexOf(each) < at))) {
    yield `sections name "${name}" more than once. Keep it in one place.`;
  }
  for (const { label } of sections.filter(({ fields }) => fields.length === 0)) {
    yield `section "${label[1]}" has no fields. Name some, or take it out.`;
  }
}

export function* viewFaults(resource: Resource): Generator<string> {
  yield* unknownNames(resource);
  yield* treeFaults(resource);
  yield* calendarFaults(resource);
  yield* sectionFaults(resource);
  if (resource.copy && grantsFor(resource, 'create').length === 0) {
    yield 'copy opens the form of a new row, and nobody may create one. Take it out.';
  }
}

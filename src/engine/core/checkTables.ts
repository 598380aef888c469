// Finds the mistakes in a manifest's child tables, and in a title that comes from a reference.
import { fieldFaults, suggestion } from './checkFields';
import { childTables, isTable, PARENT, POSITION } from './childTable';
import { isPersonal } from './fields';
import { isAlwaysFilled } from './record';
import type { Resource } from './resource';

export function* tableFaults(resource: Resource, all: readonly Resource[]): Generator<string> {
  for (const { name, field, rows } of childTables(resource)) {
    const place = `table "${name}"`;
    const names = Object.keys(field.columns);
    const fields = { ...field.columns };
    yield* fieldFaults({ ...rows, fields }, all).map((fault) => `${place}: ${fault}`);
    if (names.length === 0) {
      yield `${place} has no columns. Give it some.`;
    }
    if (all.some((other) => other.name === rows.name)) {
      yield `${place} is stored as ${rows.name}, which is a resource already. Rename one.`;
    }
    for (const [column, declared] of Object.entries(field.columns)) {
      const { kind } = declared;
      if (column === PARENT || column === POSITION) {
        yield `${place}: "${column}" is kept for the table itself. Rename it.`;
      } else if (['table', 'secret', 'richText'].includes(kind)) {
        yield `${place}: "${column}" is a ${kind} field, which no row can hold. Make the rows a resource.`;
      } else if (kind === 'reference' && declared.owned) {
        yield `${place}: "${column}" is owned, but a row goes only with its parent. Make it weak, or neither.`;
      } else if ('search' in declared && declared.search) {
        yield `${place}: "${column}" has search, but the search box looks in no table. Drop it.`;
      }
    }
    for (const column of (field.unique ?? []).flat().filter((each) => !names.includes(each))) {
      yield `${place}: unique names "${column}", which is not a column. ${suggestion(column, names)}`;
    }
    if (resource.list.filters.includes(name)) {
      yield `list.filters names "${name}", a table. Take it out.`;
    }
  }
  for (const [name, { fields = {} }] of Object.entries(resource.actions)) {
    if (Object.values(fields).some(isTable)) {
      yield `action "${name}" asks for a table. Edit those in the row's form.`;
    }
  }
}

export function* titleFaults(resource: Resource, all: readonly Resource[]): Generator<string> {
  const field = resource.fields[resource.title];
  if (field?.kind !== 'reference') {
    return;
  }
  if (!isAlwaysFilled(field) || field.nameless || field.weak) {
    yield `title names "${resource.title}", which may give no name. Name a required reference.`;
  }
  const passed = new Set<Resource>();
  let source: Resource | undefined = resource;
  while (source && !passed.has(source)) {
    passed.add(source);
    const title: Resource['fields'][string] | undefined = source.fields[source.title];
    if (title && isPersonal(title)) {
      yield `title comes from ${source.name}.${source.title}, which is personal. Name a text field.`;
    }
    source = all.find(({ name }) => title?.kind === 'reference' && name === title.target);
  }
  if (source) {
    yield `title leads back to ${source.name}, and never to a text. Name a text field.`;
  }
}

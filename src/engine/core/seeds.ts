// What a new row's form starts with, when it starts from another row or from a day.
import { UTC_OFFSET } from '@/config';
import { isTable, rowsIn, type ChildRow } from './childTable';
import { isPersonal, type Field, type Fields } from './fields';
import { canSet, type Viewer } from './permissions';
import { applies, inEdition, isAlwaysFilled, newRowValues, only } from './record';
import { fieldNames, type Resource, type Row, type Values } from './resource';
import { isSecret } from './sensitive';

/** What the user could have entered, and is nobody's secret or personal detail. */
function isCopied(field: Field, viewer: Viewer): boolean {
  const isAsked = !field.hidden && inEdition(field, viewer.edition);
  return isAsked && canSet(viewer, field, 'create') && !isSecret(field) && !isPersonal(field);
}

/** A field that does not apply is left out, so that it has its default once it does. */
function copiedNames(fields: Fields, row: Values, viewer: Viewer): string[] {
  return fieldNames(fields, (field) => isCopied(field, viewer) && applies(field, row));
}

function valuesNamed(fields: Fields, row: ChildRow, names: string[], viewer: Viewer): Values {
  const values = names.map((name): [string, unknown] => {
    const field = fields[name];
    if (!isTable(field)) {
      return [name, row[name]];
    }
    const { columns } = field;
    const rows = rowsIn(row[name]).map((each) => ({
      ...newRowValues({ fields: columns }),
      ...valuesNamed(columns, each, copiedNames(columns, each, viewer), viewer),
    }));
    return [name, rows];
  });
  return {
    ...Object.fromEntries(values),
    names: only(row.names ?? {}, (one) => names.includes(one)),
  };
}

export function copyOf(resource: Resource, row: Row, viewer: Viewer): Values {
  const { fields, copy, actions, unique } = resource;
  const leftOut = [
    ...(typeof copy === 'object' ? copy.except : []),
    // What an action sets is a state that the copy has not reached, such as being published.
    ...Object.values(actions).flatMap(({ set = {} }) => Object.keys(set)),
  ];
  let names = copiedNames(fields, row, viewer).filter((name) => !leftOut.includes(name));
  const blank = newRowValues(resource, viewer);
  const isAskedAgain = (name: string): boolean =>
    !names.includes(name) &&
    isAlwaysFilled(fields[name]) &&
    !fields[name]?.computed &&
    blank[name] === null;
  for (const key of unique) {
    const clashing = key.some(isAskedAgain) ? [] : key.filter((name) => names.includes(name));
    names = names.filter((name) => name !== clashing.at(-1));
  }
  return valuesNamed(fields, row, names, viewer);
}

/** The reference `name` and those that it lies `within`, which a child shares with its parent. */
function sharedWith(fields: Fields, name: string): string[] {
  const field = fields[name];
  const wider = field?.kind === 'reference' ? Object.values(field.within ?? {}) : [];
  return wider
    .filter((each) => each in fields)
    .flatMap((each) => [each, ...sharedWith(fields, each)]);
}

/** A row of a tree, under `parent`. */
export function childOf({ fields, list: { tree = '' } }: Resource, parent: Row): Values {
  const isShared = (name: string): boolean => sharedWith(fields, tree).includes(name);
  return {
    ...only(parent, isShared),
    [tree]: parent.id,
    names: { ...only(parent.names, isShared), [tree]: parent.displayName },
  };
}

const WORK_STARTS = '09:00';

/** A row of a calendar, on `day`. */
export function onDay({ fields, list: { calendar } }: Resource, day: string): Values {
  if (!calendar) {
    return {};
  }
  const { start, end } = calendar;
  return fields[start]?.kind === 'moment'
    ? { [start]: new Date(`${day}T${WORK_STARTS}${UTC_OFFSET}`).toISOString() }
    : { [start]: day, ...(end && { [end]: day }) };
}

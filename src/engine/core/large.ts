// What `list.large` means, for the server that indexes by it and the list that offers its sorts.
import { remembered } from '@/config';
import { isDerived } from './derived';
import { isSortable } from './fields';
import { scopeFields } from './permissions';
import { fieldNames, type Resource } from './resource';

export function searchedFields({ fields }: Resource): string[] {
  return fieldNames(fields, (field) => 'search' in field && field.search);
}

/** The reference that the rows take their scope from, and are counted under. */
export function censusUnit({ access }: Resource): string {
  return String(scopeFields(access.scope).through);
}

/** The fields that the census counts by. The searched ones vary too much, and get indexes. */
export const censusFields = remembered((resource: Resource): readonly string[] => {
  const { fields, list } = resource;
  const searched = searchedFields(resource);
  const offered = new Set([censusUnit(resource), ...list.columns, ...list.filters]);
  return [...offered].filter(
    (name) =>
      fields[name] &&
      isSortable(fields[name]) &&
      !isDerived(fields[name]) &&
      !searched.includes(name),
  );
});

/** Past so many rows, a large list offers only the sorts that its census or an index serves. */
const ROWS_SORTED_FREELY = 20_000;

/** Whether all of so many matching rows can be read while the user waits, to sort or total them. */
export function scansQuickly({ list }: Resource, total: number): boolean {
  return !list.large || total <= ROWS_SORTED_FREELY;
}

export function sortsQuickly(resource: Resource, name: string, total: number): boolean {
  return (
    scansQuickly(resource, total) ||
    ['id', ...censusFields(resource), ...searchedFields(resource)].includes(name)
  );
}

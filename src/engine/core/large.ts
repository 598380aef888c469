// What `list.large` means, for the server that indexes by it and the list that offers its sorts.
import { remembered } from '../../config/collections';
import { isSortable } from './fields';
import type { Resource } from './resource';
import { rowScopeOf } from './scope';

export function searchedFields({ fields }: Resource): string[] {
  return Object.entries(fields).flatMap(([name, field]) =>
    'search' in field && field.search ? name : [],
  );
}

/** The reference that the rows take their scope from, and are counted under. */
export function unitOf({ access }: Resource): string {
  return String(rowScopeOf(access.scope).through);
}

/** The fields that the census counts by. The searched ones vary too much, and get indexes. */
export const censusFields = remembered((resource: Resource): readonly string[] => {
  const { fields, list } = resource;
  const searched = searchedFields(resource);
  const offered = new Set([unitOf(resource), ...list.columns, ...list.filters]);
  return [...offered].filter(
    (name) => fields[name] && isSortable(fields[name]) && !searched.includes(name),
  );
});

/** Past so many rows, a large list offers only the sorts that its census or an index serves. */
const ROWS_SORTED_FREELY = 20_000;

export function sortsQuickly(resource: Resource, name: string, total: number): boolean {
  return (
    !resource.list.large ||
    total <= ROWS_SORTED_FREELY ||
    ['id', ...censusFields(resource), ...searchedFields(resource)].includes(name)
  );
}

export function* largeFaults(resource: Resource): Generator<string> {
  const unit = resource.fields[unitOf(resource)];
  const { through, ...more } = rowScopeOf(resource.access.scope);
  const isSteady = unit?.kind === 'reference' && unit.required && unit.fixed && !unit.owned;
  const hasMore = Object.keys(more).length > 0 || resource.access.alsoReadThrough || resource.view;
  if (resource.list.large && (typeof through !== 'string' || !isSteady || hasMore)) {
    yield 'list.large counts rows under what they belong to. Make the whole scope `through` one reference that is required, fixed and not owned.';
  }
}

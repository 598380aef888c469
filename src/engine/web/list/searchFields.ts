import { text, type Field } from '../../core/fields';
import type { Resource } from '../../core/resource';
import type { Viewer } from '../../core/viewer';
import { shownFields, type NamedField } from '../shownFields';

export const KEYWORD = 'keyword';

/** The fields in which the server looks for the keyword. */
export function keywordFields(resource: Resource, viewer: Viewer): Field[] {
  return shownFields(resource, viewer)
    .map(([, field]) => field)
    .filter((field) => 'search' in field && field.search);
}

/** What a list can be searched by: the keyword, as if it were a text field, then the filters. */
export function searchFieldsOf(
  resource: Resource,
  viewer: Viewer,
  further: readonly string[],
): NamedField[] {
  const shown = shownFields(resource, viewer);
  const filters = [...new Set([...further, ...resource.list.filters])].flatMap((filter) =>
    shown.filter(([name]) => name === filter),
  );
  return keywordFields(resource, viewer).length > 0
    ? [[KEYWORD, text(['关键字', 'Keyword'])], ...filters]
    : filters;
}

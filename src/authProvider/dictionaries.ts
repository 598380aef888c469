import { anyAdmin, DICTIONARY_PAGE_SIZE, type Role } from '@/config';
import { call } from '@/dataProvider/client';
import {
  DICTIONARY_CALLS,
  type CampusOption,
  type ModelTypeOption,
  type PathogenNode,
} from '@/dental/dictionaries';
import type { Page, Query } from '@/engine/core/wire';

/** The lists that are loaded with the session. */
export interface Dictionaries {
  readonly campusOptions: readonly CampusOption[];
  /** The roots of the tree. */
  readonly pathogens: readonly PathogenNode[];
  readonly allModelTypes: readonly ModelTypeOption[];
  readonly viewableModelTypes: readonly ModelTypeOption[];
  /** Empty for a doctor. */
  readonly manageableModelTypes: readonly ModelTypeOption[];
  /** School years, latest first. */
  readonly years: readonly number[];
}

/** A write to one of these resources changes a dictionary. */
export const DICTIONARY_SOURCES: readonly string[] = ['modelType', 'pathogen'];

async function everyPage<Item>(path: string, query: Query = {}): Promise<Item[]> {
  const read = (paging: Query): Promise<Page<Item>> =>
    call('GET', path, { query: { ...query, ...paging }, quiet: true });
  const { list, total } = await read({});
  const pageCount = list.length > 0 ? Math.ceil(total / list.length) : 1;
  const later = await Promise.all(
    Array.from({ length: pageCount - 1 }, (_, index) =>
      read({ page: index + 2, perPage: list.length }),
    ),
  );
  return [...list, ...later.flatMap((page) => page.list)];
}

export async function loadDictionaries(role: Role): Promise<Dictionaries> {
  const perPage = DICTIONARY_PAGE_SIZE;
  const [campusOptions, pathogens, allModelTypes, viewableModelTypes, manageableModelTypes, years] =
    await Promise.all([
      call<CampusOption[]>('GET', DICTIONARY_CALLS.campusOptions, { quiet: true }),
      everyPage<PathogenNode>(DICTIONARY_CALLS.pathogenTree, { perPage }),
      everyPage<ModelTypeOption>(DICTIONARY_CALLS.allModelTypes, { perPage, order: '+id' }),
      everyPage<ModelTypeOption>(DICTIONARY_CALLS.viewableModelTypes),
      anyAdmin.includes(role)
        ? everyPage<ModelTypeOption>(DICTIONARY_CALLS.manageableModelTypes)
        : [],
      call<number[]>('GET', DICTIONARY_CALLS.years, { quiet: true }),
    ]);
  return {
    campusOptions,
    pathogens,
    allModelTypes,
    viewableModelTypes,
    manageableModelTypes,
    years,
  };
}

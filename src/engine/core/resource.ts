import type { Enumeration, IconName, Label, Tag } from '@/config';
import type { Action, Link } from './actions';
import { childTables } from './childTable';
import type { Condition } from './conditions';
import type { Field, Fields, ValueOf } from './fields';
import { DEFAULT_PAGES, type Pages } from './paths';
import type { Grant, Scope } from './permissions';
import type { Calendar, Copying, Section } from './views';
import { movesAsActions, type Workflow } from './workflow';

/** Who may do what. Whatever is not granted is denied. */
export interface Access<Name extends string = string> {
  readonly read: readonly Grant[];
  /** Create, update and delete, unless one of them is given by itself. */
  readonly write?: readonly Grant[];
  readonly create?: readonly Grant[];
  readonly update?: readonly Grant[];
  readonly delete?: readonly Grant[];
  /** Ids and names only, for selectors. Readers have this right already. */
  readonly lookup?: readonly Grant[];
  /** Names that `wide` selectors offer beyond the scope: the province's, or the regions' above. */
  readonly lookupAlso?: 'province' | 'above';
  /** Rights that hand-written calls and screens ask for by name. */
  readonly others?: Readonly<Record<string, readonly Grant[]>>;
  /** The rows that may be edited, or deleted. Any in scope by default. */
  readonly when?: { readonly update?: Condition; readonly delete?: Condition };
  readonly scope: Scope<Name>;
  /** A row may be read, but not changed, while one of this resource in the user's scope names it. */
  readonly alsoReadThrough?: { readonly resource: string; readonly field: string };
}

/** What every row has besides its fields. The server sets these and ignores them in writes. */
interface Stamps {
  readonly id: number;
  readonly version: number;
  /** ISO 8601. */
  readonly createdAt: string;
  /** The person's name at the time. */
  readonly createdBy: string;
  readonly updatedAt: string;
  readonly updatedBy: string;
}

export const STAMP_LABELS: Readonly<Record<keyof Stamps, Label>> = {
  id: ['编号', 'ID'],
  version: ['版本', 'Version'],
  createdAt: ['创建时间', 'Created at'],
  createdBy: ['创建人', 'Created by'],
  updatedAt: ['更新时间', 'Updated at'],
  updatedBy: ['更新人', 'Updated by'],
};

type Column<Name extends string> = Name | Exclude<keyof Stamps, 'version'>;

interface Declaration<Name extends string> {
  /** In camelCase. References, the browser and the audit trail know the resource by it. */
  readonly name: string;
  readonly label: Label;
  /** The list's path. Its first segment picks the menu section, if there is one of that path. */
  readonly route: string;
  /** Paths of the forms and the detail below `route`, or `dialog` to open them over the list. */
  readonly pages?: Partial<Pages> | 'dialog';
  /** The pages' titles, where "新增{label}" and the like will not do. */
  readonly titles?: Partial<Record<keyof Pages, Label>>;
  readonly api: string;
  readonly menu: {
    readonly icon: IconName;
    /** Guards the menu entry and the routes. */
    readonly tag?: Tag;
    /** "{label}管理" by default. */
    readonly label?: Label;
    /** The list has a route and no menu entry. */
    readonly hidden?: boolean;
  };
  readonly access: Access<Name>;
  /** The text that names a row, `name` by default; or a reference, whose target's title does. */
  readonly title?: Name;
  /** Names the row in the business edition instead, when it is filled in. */
  readonly businessTitle?: Name;
  /** Sets of fields that no two rows may share. A clash is reported on the set's last field. */
  readonly unique?: readonly (readonly Name[])[];
  /** Lets those who may create import a spreadsheet. Rows match by the first unique key, if any. */
  readonly import?: { readonly maxRows: number };
  readonly list: {
    readonly columns: readonly Column<Name>[];
    readonly filters?: readonly Name[];
    /** Newest first by default. */
    readonly order?: `${'+' | '-'}${Column<Name>}`;
    /** For millions of rows: the server keeps a census of them, and indexes the searched fields. */
    readonly large?: boolean;
    /** Number and money fields to total under the list, over all the rows that match. */
    readonly totals?: readonly Name[];
    /** The field that gives the totals their unit. They are empty while the rows differ in it. */
    readonly totalsWithin?: Name;
    /** A reference to this resource. Each row is listed under the one that it names. */
    readonly tree?: Name;
    /** Offers the rows by month too. */
    readonly calendar?: Calendar<Name>;
  };
  /** Groups the fields on the form and the detail. Those in no section come last. */
  readonly sections?: readonly Section<Name>[];
  /** Those who may create can start a new row from an existing one. */
  readonly copy?: Copying<Name>;
  /** Its states, and who may move a row between them. */
  readonly workflow?: Workflow<Name>;
  /** Buttons on each row that do something to it, by name. */
  readonly actions?: Readonly<Record<string, Action>>;
  /** All the rows that match a filter can be deleted at once, and not only ticked ones. */
  readonly bulkDelete?: boolean;
  /** Buttons on each row that lead to another page. */
  readonly links?: readonly Link[];
  /**
   * For resources that are views of one table: its rows are those whose `column` has one of the
   * `values`. If the column is not a field, new rows get the first value.
   */
  readonly view?: {
    readonly table: string;
    readonly column: string;
    readonly values: readonly [number, ...number[]];
  };
  /** Set by `defineLog`. */
  readonly log?: { readonly auditActions?: Enumeration<string> };
}

type List = Declaration<string>['list'];

/** A manifest with its defaults filled in. */
export interface Resource<F extends Fields = Fields> extends Declaration<string> {
  readonly fields: F;
  /** Set on what a child table's rows are stored as. */
  readonly partOf?: { readonly resource: string; readonly field: string };
  readonly pages: Pages | 'dialog';
  readonly menu: Declaration<string>['menu'] & { readonly label: Label };
  readonly title: string;
  readonly unique: readonly (readonly string[])[];
  readonly list: List & Required<Pick<List, 'filters' | 'order' | 'large'>>;
  readonly actions: Readonly<Record<string, Action>>;
}

export type Values = Record<string, unknown>;

export type ValuesOf<R extends Resource> = {
  -readonly [Name in keyof R['fields']]: ValueOf<R['fields'][Name]>;
};

/** A row as the API gives it. */
export interface Row extends Stamps, Values {
  /** The row's title in the session's edition. */
  readonly displayName: string;
  /** For each reference and region, what it is called; an array for `references`. */
  readonly names: Readonly<Record<string, string | readonly string[] | null>>;
}

export const READ_ONLY_KEYS: readonly string[] = [
  ...Object.keys(STAMP_LABELS),
  'displayName',
  'names',
];

export type RowOf<R extends Resource> = Row & ValuesOf<R>;

/** Declares a resource. Its menu entry, screens, API, table and permissions all follow. */
export function defineResource<F extends Fields>(
  manifest: { readonly fields: F } & Declaration<NoInfer<keyof F & string>>,
): Resource<F> {
  const { label, pages, menu, list, workflow } = manifest;
  return {
    title: 'name',
    unique: [],
    ...manifest,
    actions: { ...(workflow && movesAsActions(workflow)), ...manifest.actions },
    pages: pages === 'dialog' ? pages : { ...DEFAULT_PAGES, ...pages },
    menu: { label: [`${label[0]}管理`, `${label[1]}s`], ...menu },
    list: { filters: [], order: '-id', large: false, ...list },
  };
}

/** Whether a reference gives the title. Rows then have it as their `name`, unless a field is so called. */
export function borrowsName({ fields, title }: Resource): boolean {
  return fields[title]?.kind === 'reference' && !('name' in fields);
}

/** The names of the fields that pass a test, in the manifest's order. */
export function fieldNames(fields: Fields, test: (field: Field) => unknown): string[] {
  return Object.entries(fields).flatMap(([name, field]) => (test(field) ? name : []));
}

/** The fields of some kinds, each with its name. */
export function fieldEntries<Kind extends Field>(
  fields: Fields,
  isKind: (field: Field) => field is Kind,
): [name: string, field: Kind][] {
  return Object.entries(fields).filter((entry): entry is [string, Kind] => isKind(entry[1]));
}

export interface Catalogue {
  readonly all: readonly Resource[];
  /** All but the logs. */
  readonly records: readonly Resource[];
  /** The records and their child tables: all whose rows are stored as their fields say. */
  readonly stored: readonly Resource[];
  /** Throws for an unknown name: the manifest check has made sure that no reference has one. */
  readonly named: (name: string) => Resource;
}

export function defineCatalogue(all: readonly Resource[]): Catalogue {
  const records = all.filter(({ log }) => !log);
  const parts = records.flatMap(childTables).map(({ rows }) => rows);
  const byName = new Map([...parts, ...all].map((resource) => [resource.name, resource]));
  return {
    all,
    records,
    stored: [...records, ...parts],
    named(name: string): Resource {
      const resource = byName.get(name);
      if (!resource) {
        throw new Error(`No resource is named "${name}".`);
      }
      return resource;
    },
  };
}

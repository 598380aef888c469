import {
  createContext,
  createElement,
  Fragment,
  useContext,
  type ComponentType,
  type PropsWithChildren,
  type ReactElement,
} from 'react';
import type { Label } from '@/config';
import type { Fields } from '../core/fields';
import type { Viewer } from '../core/permissions';
import type { Resource, Row, Values } from '../core/resource';
import type { Page } from '../core/wire';
import type { Api, ListParams } from './api/providers';
import type { ExportColumn } from './export/task';
import type { Say } from './i18n/say';
import type { Column } from './list/columns';
import type { RowAction } from './list/rowActions';

export type RowSource = (params: ListParams) => Promise<Page<Row>>;

/** What an extension's row actions can do. */
export interface ListTools {
  readonly viewer: Viewer;
  readonly navigate: (to: string) => void;
  /** Shows a dialog over the list, until it calls `close`. */
  readonly show: (dialog: (close: () => void) => ReactElement) => void;
}

/** What a feature can add to a resource's screens. `COMPOSERS` says how several features' add up. */
export interface Extension {
  /** Withholds one of the manifest's rights for a row. For a new row, `row` holds the address's values. */
  readonly allows?: (right: string, row: Values) => boolean;

  /** Wraps the whole screen, and may show something else in its place. */
  readonly Around?: ComponentType<PropsWithChildren>;

  /** Wraps the reading of a page, for the list and its export: to add to the rows or order them. */
  readonly read?: (stored: RowSource, api: Api) => RowSource;
  /** Adds to, replaces or drops the generated columns. */
  readonly columns?: (generated: readonly Column[]) => Column[];
  /** What the search card asks in place of these fields of the manifest. */
  readonly filterFields?: Fields;
  /** Adds to, replaces or drops the generated actions, which are named after their rights. */
  readonly rowActions?: (generated: readonly RowAction[], tools: ListTools) => RowAction[];
  /** In place of the button that opens an empty form. Null is no button. `search` ends the form's address. */
  readonly AddButton?: ComponentType<{ readonly search?: string }> | null;
  /** Further buttons above the table. */
  readonly Toolbar?: ComponentType;
  /** Sentences for the question before a deletion, on what else it does. If it fails, nothing is deleted. */
  readonly deletionWarnings?: (rows: readonly Row[]) => Promise<Label[]>;
  /** Optional columns that are exported even when they are not on show. */
  readonly alsoExported?: readonly string[];
  /** Exported after the columns on show. */
  readonly exportColumns?: (say: Say) => ExportColumn[];

  /** What a new row's form asks, in place of the manifest's fields. `beforeCreate` gets those. */
  readonly createFields?: Fields;
  /** Sees a valid form before it is saved. It may answer with a row that it has saved instead. */
  readonly beforeCreate?: (
    resource: Resource,
    values: Values,
    requestId: string,
  ) => Promise<'create' | 'cancel' | Row>;
  /** Shown under a form's fields, following them as they change. */
  readonly UnderForm?: ComponentType<{ readonly values: Values }>;
  /** Shown under a detail's fields. */
  readonly UnderDetail?: ComponentType<{ readonly values: Row }>;
  /** Shown above a detail's fields. */
  readonly AboveDetail?: ComponentType<{ readonly values: Row }>;
  /** Before a detail's own buttons; a later feature's stand further from them. */
  readonly DetailButtons?: ComponentType<{ readonly values: Row; readonly onChanged: () => void }>;
  /** Shows what the answer to a save or an action brings, such as a one-time password, until `dismiss`. */
  readonly receipt?: (answer: Row, dismiss: () => void) => ReactElement | undefined;
}

type Slots = Required<Extension>;

/** For an extension's `columns`: puts further columns after the one with this name. */
export function columnsAfter(name: string, ...added: readonly Column[]): Slots['columns'] {
  return (columns) => columns.flatMap((each) => (each.name === name ? [each, ...added] : each));
}

function showBoth<P extends object>(
  First: ComponentType<P>,
  Second: ComponentType<P>,
): ComponentType<P> {
  return (props) =>
    createElement(Fragment, null, createElement(First, props), createElement(Second, props));
}

/** For each slot, how an earlier feature's value and a later one's become one. */
const COMPOSERS: { [S in keyof Slots]: (earlier: Slots[S], later: Slots[S]) => Slots[S] } = {
  allows: (earlier, later) => (right, row) => earlier(right, row) && later(right, row),
  Around: (Earlier, Later) => (props) => createElement(Later, null, createElement(Earlier, props)),
  read: (earlier, later) => (stored, api) => later(earlier(stored, api), api),
  columns: (earlier, later) => (generated) => later(earlier(generated)),
  filterFields: (earlier, later) => ({ ...earlier, ...later }),
  rowActions: (earlier, later) => (generated, tools) => later(earlier(generated, tools), tools),
  AddButton: (_, later) => later,
  Toolbar: showBoth,
  deletionWarnings: (earlier, later) => async (rows) => [
    ...(await earlier(rows)),
    ...(await later(rows)),
  ],
  alsoExported: (earlier, later) => [...earlier, ...later],
  exportColumns: (earlier, later) => (say) => [...earlier(say), ...later(say)],
  createFields: (_, later) => later,
  beforeCreate:
    (earlier, later) =>
    async (...form) => {
      const outcome = await earlier(...form);
      return outcome === 'create' ? later(...form) : outcome;
    },
  UnderForm: showBoth,
  UnderDetail: showBoth,
  AboveDetail: showBoth,
  DetailButtons: (earlier, later) => showBoth(later, earlier),
  receipt: (earlier, later) => (answer, dismiss) =>
    earlier(answer, dismiss) ?? later(answer, dismiss),
};

function composeSlot<S extends keyof Slots>(
  slot: S,
  extensions: readonly Partial<Slots>[],
): [S, Slots[S]][] {
  const values = extensions
    .map((one) => one[slot])
    .filter((value): value is Slots[S] => value !== undefined);
  return values.length > 0 ? [[slot, values.reduce(COMPOSERS[slot])]] : [];
}

/** Several extensions as one. They apply in the order given. */
export function composeExtensions(extensions: readonly Extension[]): Extension {
  const slots = Object.keys(COMPOSERS) as (keyof Slots)[];
  return Object.fromEntries(slots.flatMap((slot) => composeSlot(slot, extensions)));
}

export const ExtensionContext = createContext<Extension>({});

/** The extension of the screen that is being shown. */
export function useExtension(): Extension {
  return useContext(ExtensionContext);
}

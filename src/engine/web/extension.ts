import { createContext, useContext, type ComponentType, type ReactElement } from 'react';
import type { Fields } from '../core/fields';
import type { Resource, Row, Values } from '../core/resource';
import type { Viewer } from '../core/viewer';
import type { Page } from '../core/wire/answer';
import type { Api, ListParams } from './api/providers';
import type { ExportColumn } from './export/runExport';
import type { Say } from './kinds/renderer';
import type { Column } from './list/columns';
import type { RowAction } from './list/useRowActions';

export type RowSource = (params: ListParams) => Promise<Page<Row>>;

/** What an extension's row actions can do. */
export interface ListTools {
  readonly viewer: Viewer;
  readonly navigate: (to: string) => void;
  /** Shows a dialog over the list, until it calls `close`. */
  readonly show: (dialog: (close: () => void) => ReactElement) => void;
}

/** What a resource can add to its generated screens. `pages/extensions.ts` lists who adds what. */
export interface Extension {
  /** Narrows a right of the manifest for one row, or for what the address says of a new one. */
  readonly allows?: (right: string, row: Values) => boolean;

  /** Wraps the reading of a page, for the list and its export: to add to the rows or order them. */
  readonly read?: (stored: RowSource, api: Api) => RowSource;
  /** Adds to, replaces or drops the generated columns. */
  readonly columns?: (generated: readonly Column[]) => Column[];
  /** Adds to, replaces or drops the generated actions, which are named after their rights. */
  readonly rowActions?: (generated: readonly RowAction[], tools: ListTools) => RowAction[];
  /** In place of the button that opens an empty form. Null is no button. */
  readonly AddButton?: ComponentType | null;
  /** Further buttons above the table. */
  readonly Toolbar?: ComponentType<{ readonly selected: readonly Row[] }>;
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
  readonly UnderDetail?: ComponentType<{ readonly values: Row }>;
  /** What must be shown of the answer to a save or an action, if anything, until `dismiss`. */
  readonly receipt?: (answer: Row, dismiss: () => void) => ReactElement | undefined;
}

export const ExtensionContext = createContext<Extension>({});

/** The extension of the screen that is being shown. */
export function useExtension(): Extension {
  return useContext(ExtensionContext);
}

import type { ComponentType, ReactElement } from 'react';
import type { Resource, Row, Values } from '../manifest/resource';
import type { SelectorProps } from '../widgets/selector';

/** What a resource can add to its generated screens. `pages/extensions.ts` lists who adds what. */
export interface Extension {
  /** Picks a row of this resource wherever one is referred to, in place of searching the server. */
  readonly Selector?: ComponentType<SelectorProps>;
  /** Sees a valid form before it is saved. It may answer with a row that it has saved instead. */
  readonly beforeCreate?: (
    resource: Resource,
    values: Values,
  ) => Promise<'create' | 'cancel' | Row>;
  /** What must be shown of the answer to a save or an action, if anything, until `dismiss`. */
  readonly receipt?: (answer: Row, dismiss: () => void) => ReactElement | undefined;
}

import type { Pages } from '../manifest/paths';
import type { Resource, Row } from '../manifest/resource';

/** What a form or detail is given by its frame, which is a page or a dialog. */
export interface PanelProps {
  readonly resource: Resource;
  /** Leaves, asking first if work would be lost. */
  readonly onCancel: () => void;
  /** Leaves without asking. */
  readonly onDone: () => void;
  readonly onDirtyChange: (dirty: boolean) => void;
}

export interface RowPanelProps extends PanelProps {
  readonly id: number;
  /** Told of the row once it has been read. */
  readonly onRow?: (row: Row) => void;
}

/** A form or detail, and the row it is for. */
export interface Opened {
  readonly page: keyof Pages;
  readonly id?: number;
}

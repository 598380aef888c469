import type { UseGetOneOptions } from 'react-admin';
import type { Resource, Row } from '../../core/resource';
import type { FrameProps } from '../widgets/dialogs';

/** What a generated form or detail is given. */
export interface PanelProps extends FrameProps {
  readonly resource: Resource;
}

/** How a form or detail reads its row: afresh, and showing any failure in the row's place. */
export const ROW_QUERY: UseGetOneOptions<Row> = {
  meta: { quiet: true },
  gcTime: 0,
  // Replaces react-admin's notification and redirect.
  onError: undefined,
};

/** For `Create`, `Edit` and `Show`. The page or dialog draws the title and card, and checks access. */
export const BARE_VIEW = {
  title: false,
  actions: false,
  component: 'div',
  disableAuthentication: true,
} as const;

import type { ReactNode } from 'react';
import type { Row, Values } from '@/engine/core/resource';
import type { ApiError } from '@/engine/web/api/ApiError';
import type { Extension } from '@/engine/web/extension';
import { confirm } from '@/engine/web/feedback';
import { ActionDialog } from '@/engine/web/form/ActionDialog';
import { useSay } from '@/engine/web/i18n/say';
import { regionResource } from '@/resources/region';
import type { MergeQuestion } from '../calls';

/** Shows what the server says the merge will touch, and goes on only if the user agrees. */
function MergeDialog({ row, onClose }: { row: Row; onClose: () => void }): ReactNode {
  const say = useSay();
  const action = regionResource.actions.merge;
  const settle = async ({ body }: ApiError): Promise<Values | undefined> => {
    const question = body.question as MergeQuestion | undefined;
    const ok = say(['合并', 'Merge']);
    return question && (await confirm({ message: say(question.effects), ok, danger: true }))
      ? { agreed: question.agreed }
      : undefined;
  };
  return (
    action && (
      <ActionDialog resource={regionResource} name="merge" {...{ action, row, settle, onClose }} />
    )
  );
}

export const regionExtension: Extension = {
  rowActions: (generated, { show }) =>
    generated.map((action) =>
      action.name === 'merge'
        ? { ...action, run: (row) => show((close) => <MergeDialog row={row} onClose={close} />) }
        : action,
    ),
};

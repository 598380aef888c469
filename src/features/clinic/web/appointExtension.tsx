import type { Extension } from '@/engine/web/extension';
import ArrivalDialog from './ArrivalDialog';

/** Only an arrival for a model can raise a question about the child. */
export const appointExtension: Extension = {
  rowActions: (generated, { show }) =>
    generated.map((action) =>
      action.name === 'arrive'
        ? {
            ...action,
            run: (row) =>
              row.modelId
                ? show((close) => <ArrivalDialog row={row} onClose={close} />)
                : action.run(row),
          }
        : action,
    ),
};

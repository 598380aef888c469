import { useState, type ReactElement } from 'react';
import type { Row } from '../../core/resource';
import { useExtension } from '../extension';
import { useUnsavedWork } from '../useTab';

interface Receipts {
  /** To be rendered. */
  readonly receipt: ReactElement | undefined;
  /** Settles once the user has dismissed the answer's receipt; at once if it has none. */
  readonly acknowledge: (answer: Row) => Promise<void>;
}

export function useReceipt(): Receipts {
  const extension = useExtension();
  const [receipt, setReceipt] = useState<ReactElement>();
  useUnsavedWork(receipt !== undefined);
  const acknowledge = async (answer: Row): Promise<void> => {
    await new Promise<void>((dismiss) => {
      const shown = extension.receipt?.(answer, dismiss);
      setReceipt(shown);
      if (!shown) {
        dismiss();
      }
    });
    setReceipt(undefined);
  };
  return { receipt, acknowledge };
}

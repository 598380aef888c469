// Keeps a list of messages or deliveries fresh while its outcomes can still change.
import { useEffect, type ComponentType } from 'react';
import { useListContext } from 'react-admin';
import type { Row } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';

const WHILE_SENDING_MS = 5000;
const WHILE_RECEIPTS_COME_MS = 30_000;

export function followOutcomes(outcomesOf: (row: Row) => readonly unknown[]): ComponentType {
  return function FollowOutcomes(): null {
    const { data = [], refetch } = useListContext<Row>();
    const shown = new Set(data.flatMap(outcomesOf));
    const isSending = shown.has('waiting') || shown.has('retrying');
    const mayChange = isSending || shown.has('accepted') || shown.has('unconfirmed');
    useEffect(() => {
      const every = isSending ? WHILE_SENDING_MS : WHILE_RECEIPTS_COME_MS;
      const timer = mayChange ? setInterval(() => void refetch(), every) : undefined;
      return () => clearInterval(timer);
    }, [isSending, mayChange, refetch]);
    return null;
  };
}

export const deliveryExtension: Extension = { Toolbar: followOutcomes((row) => [row.outcome]) };

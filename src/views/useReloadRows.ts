import { useQueryClient } from '@tanstack/react-query';

/**
 * Marks every list and row as out of date, since one write can rename or remove rows of other
 * resources. Those in hidden tabs are disabled, and load again when they are shown.
 */
export function useReloadRows(): () => void {
  const client = useQueryClient();
  return () =>
    void client.invalidateQueries({
      predicate: ({ queryKey: [, method] }) => method === 'getList' || method === 'getOne',
    });
}

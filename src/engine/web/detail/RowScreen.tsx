import { Paper, Stack } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useGetOne, useParams } from 'react-admin';
import type { Label } from '@/config';
import type { Resource, Row, RowOf } from '../../core/resource';
import { useSay } from '../i18n/say';
import { useTab } from '../useTab';
import { ClosePageButton, PageHeader } from '../widgets/PageHeader';
import { RowAbsent } from '../widgets/Placeholder';
import { ROW_QUERY } from './panel';

interface RowScreenProps<R extends Resource> {
  readonly resource: R;
  readonly title: Label;
  /** Where closing it leads. */
  readonly list: string;
  readonly heading: (row: RowOf<R>, reload: () => void) => ReactNode;
  /** The cards under the heading. */
  readonly children: (row: RowOf<R>) => ReactNode;
}

/** The frame of a hand-built page about the row that the address's `:id` names. */
export function RowScreen<R extends Resource>(props: RowScreenProps<R>): ReactElement {
  const { resource, title, list, heading, children } = props;
  const say = useSay();
  const tab = useTab();
  const id = Number(useParams<{ id: string }>().id);
  const { data, error, refetch } = useGetOne<Row>(resource.name, { id }, ROW_QUERY);
  const row = error ? undefined : (data as RowOf<R> | undefined);
  const reload = (): void => void refetch();
  return (
    <Stack spacing={1.5}>
      <Paper>
        <PageHeader title={say(title)} parent={list}>
          <ClosePageButton to={list} />
        </PageHeader>
        {row ? (
          heading(row, reload)
        ) : (
          <RowAbsent error={error} onRetry={reload} onClose={() => tab.close({ to: list })} />
        )}
      </Paper>
      {row && children(row)}
    </Stack>
  );
}

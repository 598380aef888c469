import InboxOutlined from '@mui/icons-material/InboxOutlined';
import SearchOff from '@mui/icons-material/SearchOff';
import { useListContext } from 'ra-core';
import type { ReactNode } from 'react';
import type { Row } from '../../core/resource';
import { useSay } from '../i18n/say';
import { LoadFailure } from '../LoadFailure';
import { LoadingLines, Placeholder } from '../widgets/Placeholder';
import { useFilters } from './useFilters';

/** Says why the table has no rows, when it has none. */
export function ListStatus(): ReactNode {
  const say = useSay();
  const { total, error, isPending, refetch } = useListContext<Row>();
  const [filters] = useFilters();
  if (error) {
    return <LoadFailure error={error} onRetry={() => void refetch()} />;
  }
  if (isPending) {
    return <LoadingLines />;
  }
  if (total !== 0) {
    return null;
  }
  return Object.keys(filters).length > 0 ? (
    <Placeholder
      icon={SearchOff}
      title={say(['没有符合条件的记录', 'Nothing matches'])}
      detail={say(['请换个关键字，或重置搜索条件。', 'Try another keyword, or reset the search.'])}
    />
  ) : (
    <Placeholder icon={InboxOutlined} title={say(['暂无数据', 'Nothing here yet'])} />
  );
}

import Refresh from '@mui/icons-material/Refresh';
import Search from '@mui/icons-material/Search';
import SearchOff from '@mui/icons-material/SearchOff';
import Box from '@mui/material/Box';
import type { ReactElement, ReactNode } from 'react';
import { ColumnMenu } from './ColumnMenu';
import { ToolButton } from './ToolButton';
import type { Columns } from './useColumns';

interface TableToolbarProps {
  /** Absent for a table with nothing to search by. */
  readonly search?: { readonly shown: boolean; readonly toggle: () => void };
  readonly onRefresh: () => void;
  readonly columns: Columns;
  /** The buttons at the left. */
  readonly children: ReactNode;
}

export function TableToolbar(props: TableToolbarProps): ReactElement {
  const { search, onRefresh, columns, children } = props;
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, pb: 1.5 }}>
      {children}
      <Box sx={{ display: 'flex', gap: 0.5, ml: 'auto' }}>
        {search && (
          <ToolButton
            label={search.shown ? ['隐藏搜索', 'Hide search'] : ['显示搜索', 'Show search']}
            onClick={search.toggle}
          >
            {search.shown ? <SearchOff fontSize="small" /> : <Search fontSize="small" />}
          </ToolButton>
        )}
        <ToolButton label={['刷新', 'Refresh']} onClick={onRefresh}>
          <Refresh fontSize="small" />
        </ToolButton>
        <ColumnMenu columns={columns} />
      </Box>
    </Box>
  );
}

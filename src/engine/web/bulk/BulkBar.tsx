import { Box } from '@mui/material';
import { useState, type ReactElement } from 'react';
import {
  BulkActionsToolbar,
  Button,
  ListContext,
  SelectAllButton,
  useListContext,
} from 'react-admin';
import { rightLabel } from '../../core/actions';
import type { Resource, Row } from '../../core/resource';
import { useExtension } from '../extension';
import { useSay } from '../i18n/say';
import { AsOnDesktop } from '../widgets/AsOnDesktop';

interface BulkBarProps {
  readonly resource: Resource;
  readonly rights: readonly string[];
  /** The ticked rows of the page on show. */
  readonly ticked: readonly Row[];
  /** With no rows, it is for all that match the filter. */
  readonly onRun: (right: string, rows: readonly Row[]) => void;
}

// Under the table, so that the rows stay in place as they are ticked, and the toolbar in reach.
const look = {
  position: 'sticky',
  bottom: 8,
  zIndex: 3,
  mt: 1.5,
  '& .RaBulkActionsToolbar-toolbar.MuiToolbar-root': {
    position: 'static',
    transform: 'none',
    height: 'auto',
    flexWrap: 'wrap',
    px: 2,
    borderRadius: 1,
    boxShadow: 2,
  },
  '& .RaBulkActionsToolbar-topToolbar.MuiToolbar-root.MuiToolbar-root': { py: 1 },
};

/** react-admin's bar for the ticked rows. Its "select all" stands for the filter, and reads no rows. */
export default function BulkBar({ resource, rights, ticked, onRun }: BulkBarProps): ReactElement {
  const say = useSay();
  const list = useListContext<Row>();
  const { allows } = useExtension();
  const [all, setAll] = useState(false);
  const { total = 0 } = list;
  const takesAll = (right: string): boolean => right !== 'delete' || resource.bulkDelete === true;
  const selection = {
    ...list,
    selectedIds: ticked.map(({ id }) => id),
    onSelectAll: () => setAll(true),
  };
  return (
    <Box sx={look}>
      <ListContext value={selection}>
        <AsOnDesktop>
          <BulkActionsToolbar
            label={all ? say([`已选全部 ${total} 项`, `All ${total} selected`]) : undefined}
            selectAllButton={
              !all &&
              rights.some(takesAll) && (
                <SelectAllButton
                  label={say([`选择全部 ${total} 项`, `Select all ${total}`])}
                  limit={Infinity}
                />
              )
            }
          >
            {rights
              .filter((right) => !all || takesAll(right))
              .map((right) => {
                const [zh, en] = rightLabel(resource, right);
                return (
                  <Button
                    key={right}
                    label={`${say([`批量${zh}`, en])} (${all ? total : ticked.length})`}
                    variant="contained"
                    color={right === 'delete' ? 'error' : 'primary'}
                    disabled={!all && ticked.every((row) => allows?.(right, row) === false)}
                    onClick={() => onRun(right, all ? [] : ticked)}
                  />
                );
              })}
          </BulkActionsToolbar>
        </AsOnDesktop>
      </ListContext>
    </Box>
  );
}

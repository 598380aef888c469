import ArrowDownward from '@mui/icons-material/ArrowDownward';
import ArrowUpward from '@mui/icons-material/ArrowUpward';
import Close from '@mui/icons-material/Close';
import { Box, IconButton } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import type { Label } from '@/config';
import type { Option } from '../../core/wire';
import { useSay } from '../i18n/say';
import type { Selection } from './Picker';

const list = {
  m: 0,
  mt: 0.5,
  pl: 3.5,
  '& li': { borderBottom: 1, borderColor: 'divider' },
  '& li > div': { display: 'flex', alignItems: 'center', py: 0.25 },
  '& li > div > span': { flex: 1, overflowWrap: 'anywhere' },
};

/** A numbered list whose items can be moved and removed, by keyboard and touch as by mouse. */
export function OrderedItems({ control, value: items, onChange }: Selection<number>): ReactNode {
  const say = useSay();
  const without = (item: Option): Option[] => items.filter((other) => other !== item);
  const placed = (item: Option, at: number): Option[] | undefined =>
    at in items ? without(item).toSpliced(at, 0, item) : undefined;
  const tool = (label: Label, Icon: typeof Close, result: Option[] | undefined): ReactElement => (
    <IconButton
      size="small"
      aria-label={say(label)}
      disabled={control.disabled || !result}
      onClick={() => result && onChange(result)}
    >
      <Icon fontSize="small" />
    </IconButton>
  );
  return (
    items.length > 0 && (
      <Box component="ol" sx={list}>
        {items.map((item, index) => {
          const { id, name } = item;
          return (
            <li key={id}>
              <div>
                <span>{name}</span>
                {tool([`上移：${name}`, `Move up: ${name}`], ArrowUpward, placed(item, index - 1))}
                {tool(
                  [`下移：${name}`, `Move down: ${name}`],
                  ArrowDownward,
                  placed(item, index + 1),
                )}
                {tool([`移除：${name}`, `Remove: ${name}`], Close, without(item))}
              </div>
            </li>
          );
        })}
      </Box>
    )
  );
}

import ChevronRight from '@mui/icons-material/ChevronRight';
import Box from '@mui/material/Box';
import { alpha, styled } from '@mui/material/styles';
import type { ReactElement } from 'react';
import { nameOf, type Path } from './walk';

interface ColumnProps {
  readonly id: string;
  readonly label: string;
  readonly paths: readonly Path[];
  readonly highlighted: Path;
  /** Search results are named in full; in a column, the column to the left says the rest. */
  readonly flat?: boolean;
  readonly optionId: (path: Path) => string;
  readonly onPick: (path: Path) => void;
}

const Entry = styled('li')(({ theme }) => ({
  display: 'flex',
  alignItems: 'center',
  justifyContent: 'space-between',
  padding: theme.spacing(0.75, 0.5, 0.75, 1.5),
  cursor: 'pointer',
  '&:hover': { background: theme.palette.action.hover },
  '&[aria-selected=true]': { color: theme.palette.primary.main, fontWeight: 600 },
  '&[data-current=true]': { background: alpha(theme.palette.primary.light, 0.08) },
}));

function reveal(element: HTMLElement | null): void {
  const list = element?.parentElement;
  if (element && list) {
    // Not scrollIntoView, which would scroll the page while the pop-up is still being placed.
    const top = element.offsetTop;
    const lowest = top + element.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), top);
  }
}

export function Column(props: ColumnProps): ReactElement {
  const { id, label, paths, highlighted, flat, optionId, onPick } = props;
  return (
    <Box
      component="ul"
      id={id}
      role="listbox"
      aria-label={label}
      sx={{
        position: 'relative',
        m: 0,
        px: 0,
        py: 0.5,
        width: flat ? 340 : 160,
        maxHeight: 272,
        overflowY: 'auto',

        '& + &': { borderLeft: 1, borderColor: 'divider' },
      }}
    >
      {paths.map((path) => {
        const node = path.at(-1);
        const current = node === highlighted.at(-1);
        const selected = flat ? current : node === highlighted[path.length - 1];
        return (
          <Entry
            key={node?.code}
            id={optionId(path)}
            role="option"
            aria-selected={selected}
            data-current={current}
            ref={selected ? reveal : undefined}
            onClick={() => onPick(path)}
          >
            {flat ? nameOf(path) : node?.name}
            {!flat && node?.children[0] && <ChevronRight fontSize="small" color="disabled" />}
          </Entry>
        );
      })}
    </Box>
  );
}

import ChevronRight from '@mui/icons-material/ChevronRight';
import { alpha, Box, Paper, Popper, styled } from '@mui/material';
import type { ReactElement } from 'react';
import type { Label } from '@/config';
import { useSay } from '../../i18n/say';
import { Hint } from '../marks';
import { fullName, type Cascade, type Path } from './useCascade';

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

const LEVELS: readonly Label[] = [
  ['省', 'Province'],
  ['市', 'City'],
  ['区县', 'District'],
];

const NOTHING_TO_SHOW = {
  pending: ['加载中…', 'Loading…'],
  error: ['加载失败', 'Could not load'],
  success: ['无匹配地区', 'No such region'],
} as const;

const column = {
  position: 'relative',
  m: 0,
  px: 0,
  py: 0.5,
  maxHeight: 272,
  overflowY: 'auto',
  '& + &': { borderLeft: 1, borderColor: 'divider' },
};

interface RegionColumnsProps {
  readonly anchor: HTMLElement | null;
  readonly cascade: Cascade;
  /** Search results are named in full; in a column, the column to the left says the rest. */
  readonly flat: boolean;
  readonly columnId: (level: number) => string;
  readonly optionId: (path: Path) => string;
  readonly onPick: (path: Path) => void;
}

/** What an open cascader shows. */
export default function RegionColumns(props: RegionColumnsProps): ReactElement {
  const { anchor, cascade, flat, columnId, optionId, onPick } = props;
  const { columns, highlighted, status } = cascade;
  const say = useSay();
  const entry = (path: Path): ReactElement => {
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
        {flat ? fullName(path) : node?.name}
        {!flat && node?.children[0] && <ChevronRight fontSize="small" color="disabled" />}
      </Entry>
    );
  };
  return (
    <Popper
      open
      anchorEl={anchor}
      placement="bottom-start"
      role="presentation"
      sx={{ zIndex: 'modal' }}
    >
      <Paper
        elevation={3}
        // The box keeps the focus, and with it the keyboard.
        onMouseDown={(event) => event.preventDefault()}
        sx={{ display: 'flex', my: 0.5, maxWidth: 'calc(100vw - 32px)', typography: 'body2' }}
      >
        {columns.map((paths, level) => (
          <Box
            key={columnId(level)}
            component="ul"
            id={columnId(level)}
            role="listbox"
            aria-label={say((!flat && LEVELS[level]) || ['搜索结果', 'Matches'])}
            sx={{ ...column, width: flat ? 340 : 160 }}
          >
            {paths.map(entry)}
          </Box>
        ))}
        {columns.length === 0 && (
          <Hint role="status" sx={{ p: 2, minWidth: 160 }}>
            {say(NOTHING_TO_SHOW[status])}
          </Hint>
        )}
      </Paper>
    </Popper>
  );
}

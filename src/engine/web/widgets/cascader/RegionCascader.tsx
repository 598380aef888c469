import ArrowDropDown from '@mui/icons-material/ArrowDropDown';
import ChevronRight from '@mui/icons-material/ChevronRight';
import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import IconButton from '@mui/material/IconButton';
import Paper from '@mui/material/Paper';
import Popper from '@mui/material/Popper';
import { alpha, styled } from '@mui/material/styles';
import Typography from '@mui/material/Typography';
import { useState, type KeyboardEvent, type ReactElement } from 'react';
import type { Label } from '../../../../config/label';
import { useSay } from '../../i18n/say';
import { isComposing, useSettledText } from '../composition';
import { TextBox, type ControlProps } from '../TextBox';
import { fullName, useCascade, type CascadeOptions, type Path } from './useCascade';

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

function Column(props: ColumnProps): ReactElement {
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
            {flat ? fullName(path) : node?.name}
            {!flat && node?.children[0] && <ChevronRight fontSize="small" color="disabled" />}
          </Entry>
        );
      })}
    </Box>
  );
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

interface RegionCascaderProps extends CascadeOptions {
  readonly control: ControlProps;
}

/** Province, city and district side by side. Arrow keys move, Enter chooses, typing searches. */
export function RegionCascader({ control, ...options }: RegionCascaderProps): ReactElement {
  const say = useSay();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useState('');
  const [settled, composition] = useSettledText(typed.trim(), 0);
  const search = typed && settled;
  const cascade = useCascade(options, open, search);
  const { columns, highlighted, name } = cascade;

  const close = (): void => {
    setOpen(false);
    setTyped('');
    cascade.forget();
  };
  const pick = (path: Path, by: 'pointer' | 'keyboard'): void => {
    if (cascade.pick(path, by)) {
      close();
    }
  };
  const actionFor = (key: string): (() => void) | undefined => {
    if (key === 'Backspace' || key === 'Delete') {
      return typed ? undefined : () => options.onChange(null);
    }
    if (!open) {
      return key === 'ArrowDown' || key === 'ArrowUp' ? () => setOpen(true) : undefined;
    }
    if (key.startsWith('Arrow')) {
      // Left and right move the caret while there is text.
      return typed && /Left|Right/.test(key) ? undefined : () => cascade.move(key);
    }
    return { Enter: () => pick(highlighted, 'keyboard'), Escape: close }[key];
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const act = isComposing(event) ? undefined : actionFor(event.key);
    if (act) {
      // Enter must not submit the form, nor Escape close the dialog around it.
      event.preventDefault();
      event.stopPropagation();
      act();
    } else if (!open) {
      // Typing starts a search, of which the name shown is no part.
      event.currentTarget.select();
    }
  };

  const columnId = (level: number): string => `${control.id}-level-${level}`;
  const optionId = (path: Path): string => `${control.id}-${path.at(-1)?.code}`;
  const listed = open && columns.length > 0;
  const clearable = options.value !== null && !control.required && !control.disabled;
  return (
    <>
      <TextBox
        control={{
          ...control,
          placeholder: name || control.placeholder,
          onBlur: () => {
            close();
            control.onBlur?.();
          },
        }}
        value={open ? typed : name}
        onChange={({ target }) => {
          setTyped(target.value);
          setOpen(true);
        }}
        frame={{
          ref: setAnchor,
          sx: { pr: 1 },
          onClick: () => setOpen(!control.disabled),
          endAdornment: clearable ? (
            <IconButton
              size="small"
              tabIndex={-1}
              aria-label={say(['清除', 'Clear'])}
              onClick={(event) => {
                event.stopPropagation();
                options.onChange(null);
              }}
            >
              <Close fontSize="inherit" />
            </IconButton>
          ) : (
            <ArrowDropDown color={control.disabled ? 'disabled' : 'action'} sx={{ m: '3px' }} />
          ),
        }}
        input={{
          ...composition,
          onKeyDown,
          role: 'combobox',
          style: { textOverflow: 'ellipsis' },
          'aria-autocomplete': 'list',
          'aria-expanded': listed,
          'aria-controls': listed
            ? columns.map((_, level) => columnId(level)).join(' ')
            : undefined,
          'aria-activedescendant': listed && highlighted[0] ? optionId(highlighted) : undefined,
        }}
      />
      <Popper
        open={open}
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
            <Column
              key={columnId(level)}
              id={columnId(level)}
              label={say((!search && LEVELS[level]) || ['搜索结果', 'Matches'])}
              flat={search !== ''}
              paths={paths}
              highlighted={highlighted}
              optionId={optionId}
              onPick={(path) => pick(path, 'pointer')}
            />
          ))}
          {columns.length === 0 && (
            <Typography
              role="status"
              variant="body2"
              color="textSecondary"
              sx={{ p: 2, minWidth: 160 }}
            >
              {say(NOTHING_TO_SHOW[cascade.status])}
            </Typography>
          )}
        </Paper>
      </Popper>
    </>
  );
}

import ArrowDropDown from '@mui/icons-material/ArrowDropDown';
import Close from '@mui/icons-material/Close';
import { IconButton } from '@mui/material';
import { lazy, useState, type KeyboardEvent, type ReactElement } from 'react';
import { useSay } from '../../i18n/say';
import { OverlayBoundary } from '../Boundary';
import { isComposing, useSettledText } from '../composition';
import { TextBox, type ControlProps } from '../TextBox';
import { useCascade, type CascadeOptions, type Path } from './useCascade';

const RegionColumns = lazy(() => import('./RegionColumns'));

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
      {open && (
        <OverlayBoundary onClose={close}>
          <RegionColumns
            anchor={anchor}
            cascade={cascade}
            flat={search !== ''}
            columnId={columnId}
            optionId={optionId}
            onPick={(path) => pick(path, 'pointer')}
          />
        </OverlayBoundary>
      )}
    </>
  );
}

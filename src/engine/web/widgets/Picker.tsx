import { Autocomplete } from '@mui/material';
import {
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { isFoundIn, SEARCH_DELAY_MS } from '@/config';
import { useSay } from '../i18n/say';
import { useSettledText } from './composition';
import { TextBox, type ControlProps } from './TextBox';

export interface Item<Id> {
  readonly id: Id;
  readonly name: string;
}

/** One value or several, as a list either way. */
export interface Selection<Id> {
  readonly control: ControlProps;
  readonly value: readonly Item<Id>[];
  readonly onChange: (value: Item<Id>[]) => void;
  readonly multiple?: boolean;
  /** What is chosen is shown and removed elsewhere, so the box only adds. */
  readonly listedApart?: boolean;
  /** Shown when there are no options even without a search. */
  readonly whenNone?: ReactNode;
}

/** For options that a server finds, a page at a time. */
interface Remote {
  /** The text to search for; undefined once the list has closed. */
  readonly onSearch: (text: string | undefined) => void;
  readonly onEndReached: () => void;
}

interface PickerProps<Id> extends Selection<Id> {
  readonly options: readonly Item<Id>[];
  readonly loading?: boolean;
  /** Said in place of "nothing found". */
  readonly emptyText?: string;
  readonly remote?: Remote;
}

/** Long lists are drawn this many options at a time, as they are scrolled. */
const BATCH = 50;

function isNearEnd({ scrollTop, clientHeight, scrollHeight }: Element): boolean {
  return scrollHeight - scrollTop < clientHeight * 1.5;
}

/** A select that can be searched. */
export function Picker<Id extends number | string>(props: PickerProps<Id>): ReactElement {
  const { control, value, onChange, multiple = false, listedApart, options, remote } = props;
  const say = useSay();
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useState('');
  const [drawn, setDrawn] = useState(BATCH);
  const [text, composition] = useSettledText(typed.trim(), remote ? SEARCH_DELAY_MS : 0);
  const announce = useEffectEvent((search?: string) => remote?.onSearch(search));
  useEffect(() => announce(open ? text : undefined), [open, text]);

  const items = new Map([...value, ...options].map((item) => [item.id, item]));
  const offered = remote
    ? options
    : options.filter(({ name }) => isFoundIn(name, text)).slice(0, drawn);
  // Autocomplete wipes the typed text whenever its value is a new array.
  const signature = JSON.stringify(value.map(({ id }) => id));
  const ids = useMemo(() => JSON.parse(signature) as Id[], [signature]);

  return (
    <Autocomplete<Id, boolean, boolean>
      id={control.id}
      fullWidth
      autoHighlight
      multiple={multiple}
      disableCloseOnSelect={multiple}
      disableClearable={listedApart || (control.required && !multiple)}
      renderValue={listedApart ? () => null : undefined}
      disabled={control.disabled}
      open={open}
      onOpen={() => setOpen(true)}
      onClose={() => setOpen(false)}
      value={multiple ? ids : (ids[0] ?? null)}
      onChange={(_, chosen) =>
        onChange([chosen ?? []].flat().flatMap((id) => items.get(id as Id) ?? []))
      }
      onInputChange={(_, input, reason) => setTyped(reason === 'input' ? input : '')}
      options={offered.map(({ id }) => id)}
      filterOptions={(all) => all}
      getOptionKey={(id) => id}
      getOptionLabel={(id) => items.get(id)?.name ?? ''}
      loading={props.loading}
      noOptionsText={
        props.emptyText ??
        (text ? undefined : props.whenNone) ??
        say(['无匹配数据', 'Nothing found'])
      }
      onKeyDown={(event) => {
        // Or Backspace in the empty box would remove the last of a list that it does not show.
        event.defaultMuiPrevented = listedApart && event.key === 'Backspace';
        // Until the search catches up with the text, Enter would choose from the earlier one.
        if (event.key === 'Enter' && typed.trim() !== text) {
          event.preventDefault();
          event.defaultMuiPrevented = true;
        }
      }}
      slotProps={{
        popper: { placement: 'bottom-start' },
        paper: { sx: { width: 'max-content', minWidth: '100%', maxWidth: 'min(360px, 90vw)' } },
        listbox: {
          onScroll: ({ currentTarget }) => {
            if (isNearEnd(currentTarget)) {
              setDrawn(offered.length + BATCH);
              remote?.onEndReached();
            }
          },
        },
      }}
      renderInput={({ slotProps }) => (
        <TextBox
          control={{
            ...control,
            placeholder: ids.length > 0 && !listedApart ? undefined : control.placeholder,
          }}
          frame={slotProps.input}
          input={{ ...slotProps.htmlInput, ...composition }}
        />
      )}
    />
  );
}

import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { SEARCH_DELAY_MS } from '../config/constants';
import { useSettledText } from './composition';
import type { ControlProps } from './control';
import { TextBox } from './TextBox';

interface SearchBoxProps {
  readonly control: ControlProps;
  /** The text that is being searched for. */
  readonly current: string;
  readonly onSearch: (text: string) => void;
}

/** Searches as the user types, once the text has settled. A new `key` empties it. */
export function SearchBox({ control, current, onSearch }: SearchBoxProps): ReactElement {
  const [text, setText] = useState('');
  const [settled, composition] = useSettledText(text.trim(), SEARCH_DELAY_MS);
  const search = useEffectEvent((keyword: string) => {
    if (keyword !== current) {
      onSearch(keyword);
    }
  });
  useEffect(() => search(settled), [settled]);
  return (
    <TextBox
      control={control}
      value={text}
      onChange={(event) => setText(event.target.value)}
      input={{ ...composition, maxLength: 100, enterKeyHint: 'search' }}
    />
  );
}

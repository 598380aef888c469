import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { SEARCH_DELAY_MS } from '../../../config/constants';
import { useSettledText } from './composition';
import type { ControlProps } from './control';
import { TextBox } from './TextBox';

interface SearchBoxProps {
  readonly control: ControlProps;
  readonly initial: string;
  readonly onSearch: (text: string) => void;
}

/** Searches as the user types, once the text has settled. A new `key` starts it afresh. */
export function SearchBox({ control, initial, onSearch }: SearchBoxProps): ReactElement {
  const [text, setText] = useState(initial);
  const [settled, composition] = useSettledText(text.trim(), SEARCH_DELAY_MS);
  const search = useEffectEvent(onSearch);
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

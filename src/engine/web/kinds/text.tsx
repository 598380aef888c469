// Text, plain and rich.
import FormHelperText from '@mui/material/FormHelperText';
import { lazy, useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { SEARCH_DELAY_MS } from '../../../config/constants';
import type { Label } from '../../../config/label';
import { PICTURE_ONLY } from '../../../config/richText';
import type { TextField } from '../../core/fields';
import type { RichTextField } from '../../core/fileFields';
import { parseField } from '../../core/parse';
import { useSay } from '../i18n/say';
import { useSettledText } from '../widgets/composition';
import { TextBox, type ControlProps } from '../widgets/TextBox';
import { asText, type Cell, type FilterProps, type Renderer } from './renderer';

interface SearchBoxProps {
  readonly control: ControlProps;
  readonly initial: string;
  readonly onSearch: (text: string) => void;
}

/** Searches as the user types, once the text has settled. A new `key` starts it afresh. */
function SearchBox({ control, initial, onSearch }: SearchBoxProps): ReactElement {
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

/** A filter that matches whole values waits for one: a part would find nothing. */
function TextFilter({
  control,
  name,
  field,
  filters,
  onChange,
}: FilterProps<TextField>): ReactElement {
  const say = useSay();
  const [problem, setProblem] = useState<Label>();
  const current = asText(filters[name]);
  const search = (typed: string): void => {
    const whole = typed && (field.exact || field.personal) ? parseField(field, typed) : undefined;
    const sought = whole ? asText(whole.value) : typed;
    setProblem(whole?.problem);
    if (sought !== current) {
      onChange({ [name]: sought });
    }
  };
  const describedBy = problem && `${control.id}-problem`;
  return (
    <div>
      <SearchBox control={{ ...control, describedBy }} initial={current} onSearch={search} />
      {problem && <FormHelperText id={describedBy}>{say(problem)}</FormHelperText>}
    </div>
  );
}

export const text: Renderer<TextField> = {
  Filter: TextFilter,
  text: ({ value }) => asText(value),
};

export const longText: Renderer<TextField> = { ...text, wide: true };

const Text = lazy(async () => ({
  default: (await import('../widgets/richText/RichText')).RichText,
}));

function RichTextFilter({ field, ...filter }: FilterProps<RichTextField>): ReactElement {
  return <text.Filter {...filter} field={{ ...field, kind: 'text' }} />;
}

function RichTextDetail({ value }: Cell<RichTextField>): ReactElement {
  return <Text html={asText(value)} />;
}

/** A parsed document is inert: it runs and loads nothing. */
function stripTags(html: string): string {
  const spaced = html.replace(/<\/(p|h\d|li|pre)>|<br/g, ' $&');
  return new DOMParser()
    .parseFromString(spaced, 'text/html')
    .body.textContent.replace(/\s+/g, ' ')
    .trim();
}

export const richText: Renderer<RichTextField> = {
  Filter: RichTextFilter,
  Detail: RichTextDetail,
  text: ({ value }, say) => stripTags(asText(value)) || say(PICTURE_ONLY),
  wide: true,
};

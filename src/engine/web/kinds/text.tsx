// Text, plain and rich.
import { FormHelperText } from '@mui/material';
import { lazy, useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { PICTURE_ONLY, SEARCH_DELAY_MS, withBreaksMarked } from '@/config';
import type { TextField } from '../../core/fields';
import type { RichTextField } from '../../core/fileFields';
import { parseField } from '../../core/parse';
import { useSay } from '../i18n/say';
import { useSettledText } from '../widgets/composition';
import { TextBox } from '../widgets/TextBox';
import { asText, type FilterProps, type Renderer } from './renderer';

/**
 * Searches as the user types, once the text has settled. A filter that matches whole values waits
 * for one: a part would find nothing.
 */
function TextFilter({
  control,
  name,
  field,
  filters,
  onChange,
}: FilterProps<TextField>): ReactElement {
  const say = useSay();
  const current = asText(filters[name]);
  const [draft, setDraft] = useState(current);
  const [settled, composition] = useSettledText(draft.trim(), SEARCH_DELAY_MS);
  const whole = settled && (field.exact || field.personal) ? parseField(field, settled) : undefined;
  const sought = whole ? asText(whole.value) : settled;
  const problem = whole?.problem;
  const search = useEffectEvent((): void => {
    if (sought !== current) {
      onChange({ [name]: sought });
    }
  });
  useEffect(() => search(), [settled]);
  const describedBy = problem && `${control.id}-problem`;
  return (
    <div>
      <TextBox
        control={{ ...control, describedBy }}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        input={{ ...composition, enterKeyHint: 'search' }}
      />
      {problem && <FormHelperText id={describedBy}>{say(problem)}</FormHelperText>}
    </div>
  );
}

export function storedText({ value }: { readonly value: unknown }): string {
  return asText(value);
}

export const text: Renderer<TextField> = { Filter: TextFilter, text: storedText };

export const longText: Renderer<TextField> = { ...text, wide: true };

const RichText = lazy(() => import('../widgets/richText/RichText'));

function RichTextFilter({ field, ...filter }: FilterProps<RichTextField>): ReactElement {
  return <text.Filter {...filter} field={{ ...field, kind: 'text' }} />;
}

/** A parsed document is inert: it runs and loads nothing. */
function stripTags(html: string): string {
  return new DOMParser()
    .parseFromString(withBreaksMarked(html), 'text/html')
    .body.textContent.replace(/\s+/g, ' ')
    .trim();
}

export const richText: Renderer<RichTextField> = {
  Filter: RichTextFilter,
  Detail: ({ value }) => <RichText html={asText(value)} />,
  text: ({ value }, say) => stripTags(asText(value)) || say(PICTURE_ONLY),
  wide: true,
};

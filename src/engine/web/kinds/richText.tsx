import { lazy, type ReactElement } from 'react';
import { PICTURE_ONLY } from '../../../config/richText';
import type { RichTextField } from '../../core/fileFields';
import { asText, type Cell, type FilterProps, type InputProps, type Renderer } from './renderer';
import { text } from './text';

const Editor = lazy(async () => ({
  default: (await import('../widgets/richText/RichTextEditor')).RichTextEditor,
}));
const Text = lazy(async () => ({
  default: (await import('../widgets/richText/RichText')).RichText,
}));

function RichTextInput({
  control,
  field,
  value,
  onChange,
}: InputProps<RichTextField>): ReactElement {
  return <Editor control={control} field={field} html={asText(value)} onChange={onChange} />;
}

function RichTextFilter({ field, ...filter }: FilterProps<RichTextField>): ReactElement {
  return <text.Filter {...filter} field={{ ...field, kind: 'text' }} />;
}

function RichTextDetail({ value }: Cell<RichTextField>): ReactElement {
  return <Text html={asText(value)} />;
}

/** A parsed document is inert: it runs and loads nothing. */
function wordsOf(html: string): string {
  const spaced = html.replace(/<\/(p|h\d|li|pre)>|<br/g, ' $&');
  return new DOMParser()
    .parseFromString(spaced, 'text/html')
    .body.textContent.replace(/\s+/g, ' ')
    .trim();
}

export const richText: Renderer<RichTextField> = {
  Input: RichTextInput,
  Filter: RichTextFilter,
  Detail: RichTextDetail,
  text: ({ value }, say) => wordsOf(asText(value)) || say(PICTURE_ONLY),
  wide: true,
};

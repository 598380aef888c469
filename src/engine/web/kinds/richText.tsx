import { lazy, type ReactElement } from 'react';
import { PICTURE_ONLY } from '../../../config/richText';
import type { RichTextField } from '../../core/fileFields';
import { asText, type Cell, type FilterProps, type Renderer } from './renderer';
import { text } from './text';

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

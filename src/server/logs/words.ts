// A stored value as people would say it.
import { formatTime } from '../../config/calendar';
import { choiceOf } from '../../config/enumerations';
import { listOf, type Label } from '../../config/label';
import { regionNames } from '../../config/regions';
import type { Field } from '../../manifest/fields';
import { isEmpty } from '../../manifest/parse';
import type { StoredFile } from '../../protocol/files';
import type { Subjects } from './subjects';

const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"' };
const EXCERPT_LENGTH = 300;

export function verbatim(text: string): Label {
  return [text, text];
}

/** The markup has been sanitised, so every `<` left in it opens a tag. */
function excerptOf(html: string): string {
  const text = html
    .replace(/<\/(p|li|h\d)>|<br[^>]*>/g, ' ')
    .replace(/<[^>]*>/g, '')
    .replace(/&(amp|lt|gt|quot);/g, (_, name: string) => ENTITIES[name] ?? '');
  const characters = Array.from(text.trim());
  return characters.slice(0, EXCERPT_LENGTH).join('') + (characters[EXCERPT_LENGTH] ? '…' : '');
}

function itemInWords(field: Field, item: unknown, subjects: Subjects): Label {
  switch (field.kind) {
    case 'text':
    case 'longText':
    case 'number':
    case 'date':
      return verbatim(String(item));
    case 'money':
      return verbatim(`¥${String(item)}`);
    case 'moment':
      return verbatim(formatTime(String(item)));
    case 'flag':
      return item ? (field.words?.on ?? ['是', 'Yes']) : (field.words?.off ?? ['否', 'No']);
    case 'choice':
    case 'choices':
      return choiceOf(field.choices, item)?.label ?? ['已取消的选项', 'A former option'];
    case 'region':
      return verbatim(regionNames(String(item)).join(' / '));
    case 'reference':
    case 'references': {
      const name = subjects(field.target, Number(item))?.name;
      return name ? verbatim(name) : ['已删除的记录', 'A deleted record'];
    }
    case 'image':
    case 'files':
    case 'video':
    case 'audio':
      return verbatim((item as StoredFile).name);
    case 'richText':
      return verbatim(excerptOf(String(item)));
    case 'data':
    case 'secret':
      return field.label;
  }
}

/** Null for an empty value. */
export function inWords(field: Field, value: unknown, subjects: Subjects): Label | null {
  const items = [value].flat().filter((item) => !isEmpty(item));
  return items.length > 0 ? listOf(items.map((item) => itemInWords(field, item, subjects))) : null;
}

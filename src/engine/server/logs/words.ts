// A stored value as people would say it.
import { formatTime } from '../../../config/calendar';
import { findChoice } from '../../../config/enumerations';
import { joinWithCommas, verbatim, type Label } from '../../../config/label';
import { regionNames } from '../../../config/regions';
import { wordsIn } from '../../../config/richText';
import type { Field } from '../../core/fields';
import { flagWords } from '../../core/flagWords';
import { isEmpty } from '../../core/parse';
import type { StoredFile } from '../../core/wire/files';
import type { Subjects } from './subjects';

const EXCERPT_LENGTH = 300;

function excerptOf(html: string): string {
  const characters = Array.from(wordsIn(html));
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
      return flagWords(field)[item ? 'on' : 'off'];
    case 'choice':
    case 'choices':
      return findChoice(field.choices, item)?.label ?? ['已取消的选项', 'A former option'];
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
  return items.length > 0
    ? joinWithCommas(items.map((item) => itemInWords(field, item, subjects)))
    : null;
}

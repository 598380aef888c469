// A stored value in the words that a list shows and exports.
import { UTC_OFFSET } from '../../config/constants';
import { choiceOf } from '../../config/enumerations';
import { listOf, type Label } from '../../config/label';
import { isPersonal, type Field, type FlagField } from '../../manifest/fields';
import { mask } from '../../manifest/personal';
import type { Row } from '../../manifest/resource';
import type { Column } from './job';

/** What a list shows of rich text that has no words. */
export const PICTURE_ONLY: Label = ['[图片]', '[Picture]'];

const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"' };

export function flagWords({ words }: FlagField): { on: Label; off: Label } {
  return words ?? { on: ['是', 'Yes'], off: ['否', 'No'] };
}

/** For sanitised HTML, which has no other entities. */
function wordsOf(html: string): string {
  return html
    .replace(/<[^>]*>/g, ' ')
    .replace(/&(amp|lt|gt|quot);/g, (_, name: string) => ENTITIES[name] ?? '')
    .replace(/\s+/g, ' ')
    .trim();
}

function onTheClock(moment: string): string {
  const ahead = -Date.parse(`1970-01-01T00:00${UTC_OFFSET}`);
  return new Date(Date.parse(moment) + ahead).toISOString().slice(0, 16).replace('T', ' ');
}

function itemOf(field: Field, value: unknown): Label {
  const text = String(value);
  switch (field.kind) {
    case 'flag':
      return flagWords(field)[value ? 'on' : 'off'];
    case 'choice':
    case 'choices':
      return choiceOf(field.choices, value)?.label ?? [text, text];
    case 'richText':
      return wordsOf(text) ? [wordsOf(text), wordsOf(text)] : PICTURE_ONLY;
    case 'moment':
      return [onTheClock(text), onTheClock(text)];
    default:
      return isPersonal(field) ? [mask(text), mask(text)] : [text, text];
  }
}

export function shown({ name, field, part }: Column, row: Row): Label {
  const items = [row.names[name] ?? row[name] ?? []].flat();
  return part ? part.shown(row) : listOf(items.map((item) => itemOf(field, item)));
}

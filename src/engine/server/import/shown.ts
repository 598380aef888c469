// A stored value in the words that a list shows and exports.
import { formatTime } from '../../../config/calendar';
import { findChoice } from '../../../config/enumerations';
import { joinWithCommas, verbatim, type Label } from '../../../config/label';
import { PICTURE_ONLY, wordsIn } from '../../../config/richText';
import { isPersonal, type Field } from '../../core/fields';
import { flagWords } from '../../core/flagWords';
import { mask } from '../../core/personal';
import type { Row } from '../../core/resource';
import type { Column } from './job';

function itemOf(field: Field, value: unknown): Label {
  const text = String(value);
  switch (field.kind) {
    case 'flag':
      return flagWords(field)[value ? 'on' : 'off'];
    case 'choice':
    case 'choices':
      return findChoice(field.choices, value)?.label ?? verbatim(text);
    case 'richText':
      return wordsIn(text) ? verbatim(wordsIn(text)) : PICTURE_ONLY;
    case 'moment':
      return verbatim(formatTime(text));
    default:
      return verbatim(isPersonal(field) ? mask(text) : text);
  }
}

export function shown({ name, field, part }: Column, row: Row): Label {
  const items = [row.names[name] ?? row[name] ?? []].flat();
  return part ? part.shown(row) : joinWithCommas(items.map((item) => itemOf(field, item)));
}

import type { ReactElement } from 'react';
import type { Label } from '../../../config/label';
import { flagWords, type FlagField } from '../../core/fields';
import { useSay } from '../i18n/say';
import { Picker } from '../widgets/Picker';
import type { Cell, FilterProps, Renderer } from './renderer';
import { ToneChip } from './ToneChip';

export function flagWord(field: FlagField, value: unknown): Label {
  return flagWords(field)[value ? 'on' : 'off'];
}

function FlagFilter({
  control,
  name,
  field,
  filters,
  onChange,
}: FilterProps<FlagField>): ReactElement {
  const say = useSay();
  const options = [true, false].map((value) => ({
    id: String(value),
    name: say(flagWord(field, value)),
  }));
  return (
    <Picker
      control={control}
      options={options}
      value={options.filter(({ id }) => id === filters[name])}
      onChange={([chosen]) => onChange({ [name]: chosen?.id })}
    />
  );
}

function FlagChip({ field, value }: Cell<FlagField>): ReactElement {
  const say = useSay();
  return <ToneChip tone={value ? 'success' : 'neutral'}>{say(flagWord(field, value))}</ToneChip>;
}

export const flag: Renderer<FlagField> = {
  Filter: FlagFilter,
  Display: FlagChip,
  text: ({ field, value }, say) => say(flagWord(field, value)),
};

import Switch from '@mui/material/Switch';
import type { ReactElement } from 'react';
import type { Label } from '../../../config/label';
import type { FlagField } from '../../core/fields';
import { flagWords } from '../../core/flagWords';
import { useSay } from '../i18n/say';
import { Picker } from '../widgets/Picker';
import type { Cell, FilterProps, InputProps, Renderer } from './renderer';
import { ToneChip } from './ToneChip';

function wordFor(field: FlagField, value: unknown): Label {
  return flagWords(field)[value ? 'on' : 'off'];
}

function FlagInput({ control, field, value, onChange }: InputProps<FlagField>): ReactElement {
  const say = useSay();
  return (
    <div>
      <Switch
        id={control.id}
        sx={{ ml: -0.75, mr: 0.5 }}
        checked={value === true}
        disabled={control.disabled}
        onChange={(_, checked) => onChange(checked)}
        slotProps={{
          input: { ref: control.inputRef, role: 'switch', 'aria-describedby': control.describedBy },
        }}
      />
      {say(wordFor(field, value))}
    </div>
  );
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
    name: say(wordFor(field, value)),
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
  return <ToneChip tone={value ? 'success' : 'neutral'}>{say(wordFor(field, value))}</ToneChip>;
}

export const flag: Renderer<FlagField> = {
  Input: FlagInput,
  Filter: FlagFilter,
  Display: FlagChip,
  text: ({ field, value }, say) => say(wordFor(field, value)),
};

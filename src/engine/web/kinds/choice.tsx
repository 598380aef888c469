import Box from '@mui/material/Box';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import type { ReactElement, ReactNode } from 'react';
import type { Enumeration } from '../../../config/enumerations';
import type { ChoiceField, ChoicesField } from '../../core/fields';
import { offeredChoices } from '../../core/record';
import { useViewer } from '../api/providers';
import { useSay } from '../i18n/say';
import { Picker, type Item } from '../widgets/Picker';
import {
  asList,
  CHOOSE,
  joined,
  type Cell,
  type FilterProps,
  type InputProps,
  type Renderer,
  type Say,
} from './renderer';
import { ToneChip } from './ToneChip';

type Choosing = ChoiceField | ChoicesField;

function chosenOf(field: Choosing, value: unknown): Enumeration {
  return field.choices.filter((one) => asList(value).includes(one.value));
}

function itemsOf(enumeration: Enumeration, say: Say): Item<number | string>[] {
  return enumeration.map(({ value, label }) => ({ id: value, name: say(label) }));
}

function textOf({ field, value }: Cell<Choosing>, say: Say): string {
  return joined(
    chosenOf(field, value).map(({ label }) => say(label)),
    say,
  );
}

function ChoiceInput({ control, field, value, onChange }: InputProps<ChoiceField>): ReactElement {
  const say = useSay();
  const viewer = useViewer();
  return (
    <Picker
      control={control}
      options={itemsOf(offeredChoices(field, viewer), say)}
      value={itemsOf(chosenOf(field, value), say)}
      onChange={([chosen]) => onChange(chosen?.id ?? null)}
    />
  );
}

function ChoicesInput({ control, field, value, onChange }: InputProps<ChoicesField>): ReactElement {
  const say = useSay();
  const ticked = asList(value);
  const toggle = (toggled: unknown): void =>
    onChange(
      field.choices
        .map((one) => one.value)
        .filter((one) => ticked.includes(one) !== (one === toggled)),
    );
  return (
    <Box
      component="fieldset"
      id={control.id}
      aria-label={say(field.label)}
      aria-describedby={control.describedBy}
      sx={{ m: 0, p: 0, border: 0 }}
    >
      {field.choices.map((one, index) => (
        <FormControlLabel
          key={one.value}
          label={say(one.label)}
          disabled={control.disabled}
          checked={ticked.includes(one.value)}
          onChange={() => toggle(one.value)}
          control={
            <Checkbox slotProps={{ input: { ref: index === 0 ? control.inputRef : undefined } }} />
          }
        />
      ))}
    </Box>
  );
}

function ChoiceFilter({
  control,
  name,
  field,
  filters,
  onChange,
}: FilterProps<Choosing>): ReactElement {
  const say = useSay();
  const chosen = itemsOf(chosenOf(field, filters[name]), say);
  // Only an address can choose several, and they are shown as one.
  const names = chosen.map((one) => one.name);
  return (
    <Picker
      control={control}
      options={itemsOf(field.choices, say)}
      value={chosen.length > 1 ? [{ id: '', name: joined(names, say) }] : chosen}
      onChange={([picked]) => onChange({ [name]: picked?.id })}
    />
  );
}

function ChoiceChips(cell: Cell<Choosing>): ReactNode {
  const say = useSay();
  const chosen = chosenOf(cell.field, cell.value);
  if (!chosen.some(({ tone }) => tone)) {
    return textOf(cell, say);
  }
  return chosen.map(({ value, label, tone = 'neutral' }) => (
    <ToneChip key={value} tone={tone}>
      {say(label)}
    </ToneChip>
  ));
}

const choosing = { Filter: ChoiceFilter, Display: ChoiceChips, text: textOf };

export const choice: Renderer<ChoiceField> = { ...choosing, Input: ChoiceInput, prompt: CHOOSE };

export const choices: Renderer<ChoicesField> = { ...choosing, Input: ChoicesInput };

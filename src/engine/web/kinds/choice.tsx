import type { ReactElement, ReactNode } from 'react';
import type { Enumeration } from '../../../config/enumerations';
import type { ChoiceField, ChoicesField } from '../../core/fields';
import { useSay } from '../i18n/say';
import { Picker, type Item } from '../widgets/Picker';
import { asList, joined, type Cell, type FilterProps, type Renderer, type Say } from './renderer';
import { ToneChip } from './ToneChip';

type Choosing = ChoiceField | ChoicesField;

function chosenChoices(field: Choosing, value: unknown): Enumeration {
  return field.choices.filter((one) => asList(value).includes(one.value));
}

export function choiceItems(enumeration: Enumeration, say: Say): Item<number | string>[] {
  return enumeration.map(({ value, label }) => ({ id: value, name: say(label) }));
}

function choiceText({ field, value }: Cell<Choosing>, say: Say): string {
  return joined(
    chosenChoices(field, value).map(({ label }) => say(label)),
    say,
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
  const chosen = choiceItems(chosenChoices(field, filters[name]), say);
  // Only an address can choose several, and they are shown as one.
  const names = chosen.map((one) => one.name);
  return (
    <Picker
      control={control}
      options={choiceItems(field.choices, say)}
      value={chosen.length > 1 ? [{ id: '', name: joined(names, say) }] : chosen}
      onChange={([picked]) => onChange({ [name]: picked?.id })}
    />
  );
}

function ChoiceChips(cell: Cell<Choosing>): ReactNode {
  const say = useSay();
  const chosen = chosenChoices(cell.field, cell.value);
  if (!chosen.some(({ tone }) => tone)) {
    return choiceText(cell, say);
  }
  return chosen.map(({ value, label, tone = 'neutral' }) => (
    <ToneChip key={value} tone={tone}>
      {say(label)}
    </ToneChip>
  ));
}

export const choice: Renderer<Choosing> = {
  Filter: ChoiceFilter,
  Display: ChoiceChips,
  text: choiceText,
};

// The kinds whose value is one of a few: choices, colours, flags and school years.
import type { ReactElement, ReactNode } from 'react';
import { schoolYearLabel } from '../../../config/calendar';
import type { Enumeration } from '../../../config/enumerations';
import type { Label } from '../../../config/label';
import {
  flagWords,
  type ChoiceField,
  type ChoicesField,
  type Field,
  type FlagField,
} from '../../core/fields';
import { useSchoolYears } from '../api/providers';
import { useSay } from '../i18n/say';
import { Swatch, ToneChip } from '../widgets/marks';
import { Picker, type Item } from '../widgets/Picker';
import {
  asList,
  asText,
  joined,
  type Cell,
  type FilterProps,
  type Renderer,
  type Say,
} from './renderer';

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

function ColourName(cell: Cell<ChoiceField>): ReactElement {
  const say = useSay();
  return (
    <>
      <Swatch colour={asText(cell.value)} />
      {choice.text(cell, say)}
    </>
  );
}

export const colour: Renderer<ChoiceField> = { ...choice, Display: ColourName };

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

export function yearItem(year: unknown, say: Say): Item<number> {
  return { id: Number(year), name: say(schoolYearLabel(Number(year))) };
}

function YearFilter({ control, name, filters, onChange }: FilterProps<Field>): ReactElement {
  const say = useSay();
  return (
    <Picker
      control={control}
      options={useSchoolYears().map((year) => yearItem(year, say))}
      value={asList(filters[name]).map((year) => yearItem(year, say))}
      onChange={([chosen]) => onChange({ [name]: chosen?.id ?? null })}
    />
  );
}

export const schoolYear: Renderer<Field> = {
  Filter: YearFilter,
  text: ({ value }, say) => yearItem(value, say).name,
};

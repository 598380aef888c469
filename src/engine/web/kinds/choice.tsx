// The kinds whose value is one of a few: choices, colours, flags and school years.
import type { FunctionComponent, ReactElement, ReactNode } from 'react';
import { schoolYearLabel, type Enumeration, type Label } from '@/config';
import {
  flagWords,
  type ChoiceField,
  type ChoicesField,
  type Field,
  type FlagField,
} from '../../core/fields';
import { useSchoolYears } from '../api/providers';
import { useSay, type Say } from '../i18n/say';
import { ChoiceChip, Swatch, ToneChip } from '../widgets/marks';
import { Picker, type Item } from '../widgets/Picker';
import { asList, asText, joined, type Cell, type FilterProps, type Renderer } from './renderer';

type Choosing = ChoiceField | ChoicesField;
type Items = Item<number | string>[];

function chosenChoices(field: Choosing, value: unknown): Enumeration {
  return field.choices.filter((one) => asList(value).includes(one.value));
}

export function choiceItems(enumeration: Enumeration, say: Say): Items {
  return enumeration.map(({ value, label }) => ({ id: value, name: say(label) }));
}

function choiceText({ field, value }: Cell<Choosing>, say: Say): string {
  return joined(
    chosenChoices(field, value).map(({ label }) => say(label)),
    say,
  );
}

/** Makes a filter that picks one of the items that `useItems` gives for the field and its filter value. */
function pickingFilter<F extends Field>(
  useItems: (field: F, value: unknown, say: Say) => { options: Items; chosen: Items },
): FunctionComponent<FilterProps<F>> {
  return function PickingFilter({ control, name, field, filters, onChange }) {
    const { options, chosen } = useItems(field, filters[name], useSay());
    return (
      <Picker
        control={control}
        options={options}
        value={chosen}
        onChange={([picked]) => onChange({ [name]: picked?.id })}
      />
    );
  };
}

const ChoiceFilter = pickingFilter<Choosing>((field, value, say) => {
  const chosen = choiceItems(chosenChoices(field, value), say);
  // Only an address can choose several, and they are shown as one.
  const names = chosen.map(({ name }) => name);
  return {
    options: choiceItems(field.choices, say),
    chosen: chosen.length > 1 ? [{ id: '', name: joined(names, say) }] : chosen,
  };
});

function ChoiceChips(cell: Cell<Choosing>): ReactNode {
  const say = useSay();
  const chosen = chosenChoices(cell.field, cell.value);
  if (!chosen.some(({ tone }) => tone)) {
    return choiceText(cell, say);
  }
  return chosen.map((one) => <ChoiceChip key={one.value} choice={one} />);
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

const FlagFilter = pickingFilter<FlagField>((field, value, say) => {
  const options = [true, false].map((on) => ({ id: String(on), name: say(flagWord(field, on)) }));
  return { options, chosen: options.filter(({ id }) => id === value) };
});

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

const YearFilter = pickingFilter(function useYears(_field, value, say) {
  return {
    options: useSchoolYears().map((year) => yearItem(year, say)),
    chosen: asList(value).map((year) => yearItem(year, say)),
  };
});

export const schoolYear: Renderer<Field> = {
  Filter: YearFilter,
  text: ({ value }, say) => yearItem(value, say).name,
};

import type { ReactElement } from 'react';
import { schoolYearLabel } from '../../../config/calendar';
import type { Field } from '../../core/fields';
import { useSchoolYears } from '../api/providers';
import { useSay } from '../i18n/say';
import { Picker, type Item } from '../widgets/Picker';
import { asList, CHOOSE, type InputProps, type Renderer } from './renderer';

function YearSelect({
  control,
  value,
  onChange,
}: Pick<InputProps<Field>, 'control' | 'value' | 'onChange'>): ReactElement {
  const say = useSay();
  const itemOf = (year: unknown): Item<number> => ({
    id: Number(year),
    name: say(schoolYearLabel(Number(year))),
  });
  return (
    <Picker
      control={control}
      options={useSchoolYears().map(itemOf)}
      value={asList(value).map(itemOf)}
      onChange={([chosen]) => onChange(chosen?.id ?? null)}
    />
  );
}

export const schoolYear: Renderer<Field> = {
  Input: YearSelect,
  Filter: ({ control, name, filters, onChange }) => (
    <YearSelect
      control={control}
      value={filters[name]}
      onChange={(year) => onChange({ [name]: year })}
    />
  ),
  text: ({ value }, say) => say(schoolYearLabel(Number(value))),
  prompt: CHOOSE,
};

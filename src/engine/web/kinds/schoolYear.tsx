import type { ReactElement } from 'react';
import { schoolYearLabel } from '../../../config/calendar';
import type { Field } from '../../core/fields';
import { useSchoolYears } from '../api/providers';
import { useSay } from '../i18n/say';
import { Picker, type Item } from '../widgets/Picker';
import { asList, type FilterProps, type Renderer, type Say } from './renderer';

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

import FormHelperText from '@mui/material/FormHelperText';
import { useState, type ReactElement } from 'react';
import type { Label } from '../../../config/label';
import type { TextField } from '../../core/fields';
import { parseField } from '../../core/parse';
import { useSay } from '../i18n/say';
import { SearchBox } from '../widgets/SearchBox';
import { asText, type FilterProps, type Renderer } from './renderer';

/** A filter that matches whole values waits for one: a part would find nothing. */
function TextFilter({
  control,
  name,
  field,
  filters,
  onChange,
}: FilterProps<TextField>): ReactElement {
  const say = useSay();
  const [problem, setProblem] = useState<Label>();
  const current = asText(filters[name]);
  const search = (typed: string): void => {
    const whole = typed && (field.exact || field.personal) ? parseField(field, typed) : undefined;
    const sought = whole ? asText(whole.value) : typed;
    setProblem(whole?.problem);
    if (sought !== current) {
      onChange({ [name]: sought });
    }
  };
  const describedBy = problem && `${control.id}-problem`;
  return (
    <div>
      <SearchBox control={{ ...control, describedBy }} initial={current} onSearch={search} />
      {problem && <FormHelperText id={describedBy}>{say(problem)}</FormHelperText>}
    </div>
  );
}

export const text: Renderer<TextField> = {
  Filter: TextFilter,
  text: ({ value }) => asText(value),
};

export const longText: Renderer<TextField> = { ...text, wide: true };

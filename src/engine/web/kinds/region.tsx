import type { ReactElement } from 'react';
import type { RegionField } from '../../core/fields';
import { useViewer } from '../api/providers';
import { RegionCascader } from '../widgets/cascader/RegionCascader';
import { asText, CHOOSE, type FilterProps, type InputProps, type Renderer } from './renderer';

function useRoot(field: RegionField): string | null {
  const viewer = useViewer();
  return field.anywhere ? null : viewer.territory;
}

function RegionInput({
  control,
  field,
  value,
  initial,
  onChange,
}: InputProps<RegionField>): ReactElement {
  return (
    <RegionCascader
      control={control}
      root={useRoot(field)}
      anyLevel={field.anyLevel}
      value={asText(value) || null}
      name={(value === initial.value && asText(initial.named)) || undefined}
      onChange={onChange}
    />
  );
}

function RegionFilter({
  control,
  name,
  field,
  filters,
  onChange,
}: FilterProps<RegionField>): ReactElement {
  return (
    <RegionCascader
      control={control}
      root={useRoot(field)}
      anyLevel
      brief
      value={asText(filters[name]) || null}
      onChange={(code) => onChange({ [name]: code })}
    />
  );
}

export const region: Renderer<RegionField> = {
  Input: RegionInput,
  Filter: RegionFilter,
  text: ({ named }) => asText(named),
  prompt: CHOOSE,
};

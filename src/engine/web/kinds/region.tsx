import type { ReactElement } from 'react';
import type { RegionField } from '../../core/fields';
import { useViewer } from '../api/providers';
import { RegionCascader } from '../widgets/cascader/RegionCascader';
import { asText, type FilterProps, type Renderer } from './renderer';

/** The region within which the user may choose. Null is the whole country. */
export function useRegionRoot(field: RegionField): string | null {
  const viewer = useViewer();
  return field.anywhere ? null : viewer.territory;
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
      root={useRegionRoot(field)}
      anyLevel
      brief
      value={asText(filters[name]) || null}
      onChange={(code) => onChange({ [name]: code })}
    />
  );
}

export const region: Renderer<RegionField> = {
  Filter: RegionFilter,
  text: ({ named }) => asText(named),
};

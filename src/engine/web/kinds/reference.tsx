import type { ReactElement } from 'react';
import type { Field } from '../../core/fields';
import { isId } from '../../core/parse';
import type { Option } from '../../core/wire/answer';
import { ReferenceSelect, type Referring } from './ReferenceSelect';
import { asList, asText, joined, type Cell, type FilterProps, type Renderer } from './renderer';

export function idsIn(value: unknown): number[] {
  return asList(value).filter(isId);
}

export function optionsIn({ value, named }: Cell<Field>): Option[] {
  const names = asList(named);
  return idsIn(value)
    .map((id, index) => ({ id, name: asText(names[index]) }))
    .filter(({ name }) => name);
}

function ReferenceFilter({
  control,
  name,
  field,
  filters,
  onChange,
}: FilterProps<Referring>): ReactElement {
  return (
    <ReferenceSelect
      control={control}
      // Rows may hold a target that could no longer be chosen.
      field={{ ...field, where: undefined }}
      values={filters}
      ids={idsIn(filters[name])}
      onChange={([id]) => onChange({ [name]: id })}
    />
  );
}

export const reference: Renderer<Referring> = {
  Filter: ReferenceFilter,
  text: ({ named }, say) => joined(asList(named).map(asText), say),
};

function NumberedNames(cell: Cell<Referring>): ReactElement {
  return (
    <ol style={{ margin: 0, paddingLeft: '1.5em' }}>
      {optionsIn(cell).map(({ id, name }) => (
        <li key={id}>{name}</li>
      ))}
    </ol>
  );
}

export const orderedReferences: Renderer<Referring> = {
  ...reference,
  Detail: NumberedNames,
  wide: true,
};

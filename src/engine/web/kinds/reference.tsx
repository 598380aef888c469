import { useResourceContext } from 'ra-core';
import type { ReactElement } from 'react';
import { isId } from '../../core/parse';
import type { Option } from '../../core/wire/answer';
import { ReferenceSelect, type Referring } from './ReferenceSelect';
import {
  asList,
  asText,
  CHOOSE,
  joined,
  type Cell,
  type FilterProps,
  type InputProps,
  type Renderer,
} from './renderer';

function idsIn(value: unknown): number[] {
  return asList(value).filter(isId);
}

function optionsIn({ value, named }: Cell<Referring>): Option[] {
  const names = asList(named);
  return idsIn(value)
    .map((id, index) => ({ id, name: asText(names[index]) }))
    .filter(({ name }) => name);
}

function ReferenceInput(props: InputProps<Referring>): ReactElement {
  const { control, field, value, values, initial, onChange, onSuggest } = props;
  const multiple = field.kind === 'references';
  const isParent = useResourceContext() === field.target;
  const fillsItself = !multiple && field.required && field.within && !control.disabled;
  return (
    <ReferenceSelect
      control={control}
      field={field}
      multiple={multiple}
      values={values}
      ids={idsIn(value)}
      known={optionsIn(initial)}
      except={isParent ? idsIn(values.id)[0] : undefined}
      onChange={(ids) => onChange(multiple ? ids : (ids[0] ?? null))}
      onSoleOption={fillsItself ? ({ id }) => onSuggest(id) : undefined}
    />
  );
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
  Input: ReferenceInput,
  Filter: ReferenceFilter,
  text: ({ named }, say) => joined(asList(named).map(asText), say),
  prompt: CHOOSE,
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

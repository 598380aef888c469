import { useDataProvider, useGetMany } from 'ra-core';
import { use, useState, type ReactElement } from 'react';
import type { ReferenceField, ReferencesField } from '../../core/fields';
import { isEmpty } from '../../core/parse';
import type { Values } from '../../core/resource';
import type { Option, Page } from '../../core/wire/answer';
import { SelectorsContext } from '../feature';
import { OrderedItems } from '../widgets/OrderedItems';
import { RemoteSelect } from '../widgets/RemoteSelect';
import type { SelectorProps } from '../widgets/selector';

export type Referring = ReferenceField | ReferencesField;

interface ReferenceSelectProps extends Pick<
  SelectorProps,
  'control' | 'multiple' | 'except' | 'onSoleOption'
> {
  readonly field: Referring;
  readonly ids: readonly number[];
  readonly onChange: (ids: number[]) => void;
  /** The form or the filters, which `within` reads. */
  readonly values: Values;
  /** Names that came with the row. They need no lookup, which the user may have no right to. */
  readonly known?: readonly Option[];
}

const CHOICES_PER_PAGE = 30;

function withinOf(field: Referring, values: Values): Values {
  const pairs = Object.entries(field.within ?? {});
  return Object.fromEntries(
    pairs
      .filter(([, ours]) => !isEmpty(values[ours]))
      .map(([theirs, ours]) => [theirs, values[ours]]),
  );
}

/** Picks rows of a reference's target: with the target's own selector, or by searching the server. */
export function ReferenceSelect(props: ReferenceSelectProps): ReactElement {
  const { field, ids, onChange, values, known = [], onSoleOption, ...rest } = props;
  const dataProvider = useDataProvider();
  const [picked, setPicked] = useState<readonly Option[]>([]);
  const wide = field.kind === 'reference' && field.wide === true;
  const meta = { lookup: true, wide };
  const within = withinOf(field, values);
  const { where } = field;

  const named = [...picked, ...known];
  const unnamed = ids.filter((id) => !named.some((option) => option.id === id));
  const { data: fetched = [] } = useGetMany<Option>(
    field.target,
    { ids: unnamed, meta },
    { enabled: unnamed.length > 0 },
  );

  const ordered = rest.multiple && field.kind === 'references' && field.ordered;
  const selection = {
    ...rest,
    listedApart: ordered,
    value: ids.map((id) => [...named, ...fetched].find((one) => one.id === id) ?? { id, name: '' }),
    onChange: (options: Option[]): void => {
      setPicked(options);
      onChange(options.map(({ id }) => id));
    },
    onSoleOption:
      onSoleOption &&
      ((option: Option): void => {
        setPicked([option]);
        onSoleOption(option);
      }),
  };
  const search = async (
    keyword: string,
    page: number,
    signal: AbortSignal,
  ): Promise<Page<Option>> => {
    const { data, total = 0 } = await dataProvider.getList<Option>(field.target, {
      filter: { ...within, ...where, keyword },
      pagination: { page, perPage: CHOICES_PER_PAGE },
      meta,
      signal,
    });
    return { list: data, total };
  };

  // A selector of the target's own knows the user's scope and `within` only.
  const Selector = wide || where ? undefined : use(SelectorsContext)[field.target];
  const select = Selector ? (
    <Selector {...selection} within={within} />
  ) : (
    <RemoteSelect
      {...selection}
      allowEmptySearch
      queryKey={[field.target, 'lookup', within, where, wide]}
      search={search}
    />
  );
  return (
    <>
      {select}
      {ordered && (
        <OrderedItems
          items={selection.value}
          disabled={rest.control.disabled}
          onChange={selection.onChange}
        />
      )}
    </>
  );
}

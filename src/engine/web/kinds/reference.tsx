// The kinds that point at something else: rows of another resource, and regions.
import { lazy, Suspense, use, useState, type ComponentType, type ReactElement } from 'react';
import { useDataProvider, useGetMany } from 'react-admin';
import type { Field, ReferringField, RegionField } from '../../core/fields';
import { isEmpty, isId } from '../../core/parse';
import type { Values } from '../../core/resource';
import type { Option, Page } from '../../core/wire';
import { useViewer } from '../api/providers';
import { SelectorsContext } from '../feature';
import { RegionCascader } from '../widgets/cascader/RegionCascader';
import type { Selection } from '../widgets/Picker';
import { RemoteSelect, type SelectorProps } from '../widgets/RemoteSelect';
import { asList, asText, joined, type Cell, type FilterProps, type Renderer } from './renderer';

interface ReferenceSelectProps extends Pick<
  SelectorProps,
  'control' | 'multiple' | 'except' | 'onSoleOption'
> {
  readonly field: ReferringField;
  readonly ids: readonly number[];
  readonly onChange: (ids: number[]) => void;
  /** The form or the filters, which `within` reads. */
  readonly values: Values;
  /** Names that came with the row. They need no lookup, which the user may have no right to. */
  readonly known?: readonly Option[];
  /** Shows the chosen rows under the box, which then only adds. */
  readonly Chosen?: ComponentType<Selection<number>>;
}

const NoneYet = lazy(async () => ({ default: (await import('../widgets/NoneYet')).NoneYet }));

const CHOICES_PER_PAGE = 30;

function parentFilter(field: ReferringField, values: Values): Values {
  const pairs = Object.entries(field.within ?? {});
  return Object.fromEntries(
    pairs
      .filter(([, ours]) => !isEmpty(values[ours]))
      .map(([theirs, ours]) => [theirs, values[ours]]),
  );
}

/** Picks rows of a reference's target: with the target's own selector, or by searching the server. */
export function ReferenceSelect(props: ReferenceSelectProps): ReactElement {
  const { field, ids, onChange, values, known = [], onSoleOption, Chosen, ...rest } = props;
  const dataProvider = useDataProvider();
  const [picked, setPicked] = useState<readonly Option[]>([]);
  const wide = field.kind === 'reference' && field.wide === true;
  const meta = { lookup: true, wide };
  const within = parentFilter(field, values);
  const { where } = field;

  const named = [...picked, ...known];
  const unnamed = ids.filter((id) => !named.some((option) => option.id === id));
  const { data: fetched = [] } = useGetMany<Option>(
    field.target,
    { ids: unnamed, meta },
    { enabled: unnamed.length > 0 },
  );

  const selection = {
    ...rest,
    listedApart: Chosen !== undefined,
    whenNone: (
      <Suspense>
        <NoneYet target={field.target} />
      </Suspense>
    ),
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

  // A resource's selector filters only by the user's scope and `within`, not by `wide` or `where`.
  const Selector = wide || where ? undefined : use(SelectorsContext)[field.target];
  return (
    <>
      {Selector ? (
        <Selector {...selection} within={within} />
      ) : (
        <RemoteSelect
          {...selection}
          allowEmptySearch
          queryKey={[field.target, 'lookup', within, where, wide]}
          search={search}
        />
      )}
      {Chosen && <Chosen {...selection} />}
    </>
  );
}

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
}: FilterProps<ReferringField>): ReactElement {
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

export const reference: Renderer<ReferringField> = {
  Filter: ReferenceFilter,
  text: ({ named }, say) => joined(asList(named).map(asText), say),
};

function NumberedNames(cell: Cell<ReferringField>): ReactElement {
  return (
    <ol style={{ margin: 0, paddingLeft: '1.5em' }}>
      {optionsIn(cell).map(({ id, name }) => (
        <li key={id}>{name}</li>
      ))}
    </ol>
  );
}

export const orderedReferences: Renderer<ReferringField> = {
  ...reference,
  Detail: NumberedNames,
  wide: true,
};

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
      filtering
      value={asText(filters[name]) || null}
      onChange={(code) => onChange({ [name]: code })}
    />
  );
}

export const region: Renderer<RegionField> = {
  Filter: RegionFilter,
  text: ({ named }) => asText(named),
};

import { useInfiniteQuery, type QueryKey } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import type { Option, Page } from '../../core/wire';
import { useSay } from '../i18n/say';
import { Picker, type Selection } from './Picker';

/** What a selector of one resource's rows is given. */
export interface SelectorProps extends Selection<number> {
  /** The rows offered must have these values, such as `{ parentId: 7 }`. */
  readonly within: Readonly<Record<string, unknown>>;
  /** Never offered. */
  readonly except?: number;
  /** Called with the only option there is, while none is chosen. */
  readonly onSoleOption?: (option: Option) => void;
}

/** Calls `choose` when nothing is chosen and there is only one thing to choose. */
export function useSoleOption(
  options: readonly Option[],
  chosen: readonly Option[],
  choose: ((option: Option) => void) | undefined,
): void {
  const sole = choose && chosen.length === 0 && options.length === 1 ? options[0] : undefined;
  const chooseSole = useEffectEvent(() => sole && choose?.(sole));
  useEffect(() => {
    // Not at once: a form that is mounting resets its values after its inputs' effects have run.
    const timer = setTimeout(() => chooseSole());
    return () => clearTimeout(timer);
  }, [sole?.id]);
}

/** One page of the options, or all of them. */
type Found = Page<Option> | Option[];

interface RemoteSelectProps extends Omit<SelectorProps, 'within'> {
  /** Says what is searched, for the cache. */
  readonly queryKey: QueryKey;
  readonly search: (text: string, page: number, signal: AbortSignal) => Promise<Found>;
  /** Offers options before anything is typed. */
  readonly allowEmptySearch?: boolean;
}

function asPage(found: Found): Page<Option> {
  return Array.isArray(found) ? { list: found, total: found.length } : found;
}

/** A select whose options the server finds, with further pages loaded as the list is scrolled. */
export function RemoteSelect(props: RemoteSelectProps): ReactElement {
  const { queryKey, search, allowEmptySearch, except, onSoleOption, ...selection } = props;
  const say = useSay();
  const [typed, setTyped] = useState<string>();
  const text = typed ?? '';
  const searchable = text !== '' || allowEmptySearch === true;
  const wanted = typed !== undefined || (onSoleOption !== undefined && props.value.length === 0);
  const found = useInfiniteQuery({
    queryKey: [...queryKey, text],
    queryFn: ({ pageParam, signal }) => search(text, pageParam, signal).then(asPage),
    initialPageParam: 1,
    getNextPageParam: (last, pages) =>
      last.list.length > 0 && pages.flatMap(({ list }) => list).length < last.total
        ? pages.length + 1
        : undefined,
    enabled: searchable && wanted && !props.control.disabled,
    gcTime: 0,
    retry: false,
  });
  // A row added meanwhile shifts the pages, so that one can come twice.
  const byId = new Map(found.data?.pages.flatMap(({ list }) => list).map((one) => [one.id, one]));
  const options = [...byId.values()].filter(({ id }) => id !== except);
  useSoleOption(text === '' && !found.isFetching ? options : [], props.value, onSoleOption);

  const failure = found.isError ? say(['加载失败', 'Could not load']) : undefined;
  return (
    <Picker
      {...selection}
      options={options}
      loading={found.isFetching}
      whenNone={found.isSuccess && text === '' ? props.whenNone : undefined}
      emptyText={searchable ? failure : say(['请输入关键字搜索', 'Type to search'])}
      remote={{
        onSearch: setTyped,
        onEndReached: () => {
          if (found.hasNextPage && !found.isFetching) {
            void found.fetchNextPage();
          }
        },
      }}
    />
  );
}

// The hospital, campus and department selectors. They share one tree, cached in local storage.
import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, type ReactElement } from 'react';
import { onWrite } from '@/dataProvider';
import { call } from '@/dataProvider/client';
import type { Option } from '@/engine/core/wire';
import { readStored, removeStored, writeStored } from '@/engine/web/browser/storage';
import { useSay } from '@/engine/web/i18n/say';
import { Picker } from '@/engine/web/widgets/Picker';
import { RemoteSelect, useSoleOption, type SelectorProps } from '@/engine/web/widgets/RemoteSelect';
import {
  ORGANISATION_CALLS,
  type CampusNode,
  type DepartmentNode,
  type HospitalNode,
} from '../calls';

/** How long another person's edit may go unseen. The user's own show at once. */
const MAX_AGE_MS = 5 * 60_000;
const RESOURCES_IN_TREE = new Set(['hospital', 'campus', 'department']);
const queryKey = ['departmentTree'];

type Tree = readonly HospitalNode[];

declare module '@/engine/web/browser/storage' {
  interface Stored {
    departmentTree: Tree;
    /** When `departmentTree` was cached, in milliseconds since 1970. */
    cts: number;
  }
}

function onTreeChange(listener: () => void): () => void {
  return onWrite((resource) => {
    if (RESOURCES_IN_TREE.has(resource)) {
      listener();
    }
  });
}

// Drops the cached tree even when the write happens while no selector is on screen.
onTreeChange(() => {
  removeStored('departmentTree');
  removeStored('cts');
});

async function fetchTree({ signal }: { signal: AbortSignal }): Promise<Tree> {
  const tree = await call<Tree>('GET', ORGANISATION_CALLS.hospitalTree, { signal });
  writeStored('departmentTree', tree);
  writeStored('cts', Date.now());
  return tree;
}

function useHospitalTree(): UseQueryResult<Tree> {
  const client = useQueryClient();
  useEffect(() => onTreeChange(() => void client.invalidateQueries({ queryKey })), [client]);
  return useQuery({
    queryKey,
    queryFn: fetchTree,
    initialData: () => readStored('departmentTree'),
    initialDataUpdatedAt: () => readStored('cts') ?? 0,
    staleTime: MAX_AGE_MS,
    // Local storage is the cache. A copy kept in memory would miss the writes that clear it.
    gcTime: 0,
    retry: false,
  });
}

type Within = SelectorProps['within'];

interface TreeSelectProps extends SelectorProps {
  readonly optionsIn: (tree: Tree, within: Within) => readonly Option[];
}

function TreeSelect(props: TreeSelectProps): ReactElement {
  const { optionsIn, within, except, onSoleOption, ...selection } = props;
  const say = useSay();
  const { data = [], isFetching, isError, isStale, refetch } = useHospitalTree();
  const options = optionsIn(data, within).filter(({ id }) => id !== except);
  useSoleOption(isFetching ? [] : options, props.value, onSoleOption);
  return (
    <div onFocus={() => isStale && void refetch({ cancelRefetch: false })}>
      <Picker
        {...selection}
        options={options}
        loading={isFetching}
        emptyText={isError ? say(['加载失败', 'Could not load']) : undefined}
      />
    </div>
  );
}

function campusesIn(tree: Tree, { hospitalId }: Within): CampusNode[] {
  return tree
    .filter(({ id }) => hospitalId === undefined || id === hospitalId)
    .flatMap(({ campusList }) => campusList);
}

export function HospitalSelect(props: SelectorProps): ReactElement {
  return <TreeSelect {...props} optionsIn={(tree) => tree} />;
}

export function CampusSelect(props: SelectorProps): ReactElement {
  return <TreeSelect {...props} optionsIn={campusesIn} />;
}

function flattened(nodes: readonly DepartmentNode[]): DepartmentNode[] {
  return nodes.flatMap((node) => [node, ...flattened(node.children)]);
}

/** A department and all that lie under it. None of them can be its parent. */
async function subtreeIds(id: number, hospitalId: number | undefined): Promise<number[]> {
  const tree = await call<DepartmentNode[]>('GET', ORGANISATION_CALLS.departmentTree, {
    query: { hospitalId },
  });
  return flattened(flattened(tree).filter((node) => node.id === id)).map((node) => node.id);
}

/** A campus's departments. A form that needs one starts with the default, or the only one. */
export function DepartmentSelect({ within, except, ...selection }: SelectorProps): ReactElement {
  const { data: hospitals = [] } = useHospitalTree();
  const campus = hospitals
    .flatMap(({ id, campusList }) => campusList.map((one) => ({ ...one, hospitalId: id })))
    .find(({ id }) => id === within.campusId);
  const byDefault = campus?.departmentList.filter(({ id }) => id === campus.defaultDepartmentId);
  useSoleOption(byDefault ?? [], selection.value, selection.onSoleOption);

  const search = async (name: string, _page: number, signal: AbortSignal): Promise<Option[]> => {
    const query = { hospitalCampusId: within.campusId as number | undefined, name };
    const [options, barred] = await Promise.all([
      call<Option[]>('GET', ORGANISATION_CALLS.departmentOptions, { query, signal }),
      except === undefined ? undefined : subtreeIds(except, campus?.hospitalId),
    ]);
    return options.filter(({ id }) => !barred?.includes(id));
  };
  return (
    <RemoteSelect
      {...selection}
      allowEmptySearch
      queryKey={['department', 'options', within, except]}
      search={search}
    />
  );
}

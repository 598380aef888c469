// A list as a tree. It hands the generated list other rows and an extension, and draws no table.
import UnfoldLess from '@mui/icons-material/UnfoldLess';
import UnfoldMore from '@mui/icons-material/UnfoldMore';
import { Box } from '@mui/material';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { createContext, use, useMemo, type ReactElement, type ReactNode } from 'react';
import {
  Button,
  ListContextProvider,
  ListPaginationContext,
  useListContext,
  useListPaginationContext,
  type ListControllerResult,
  type ListPaginationContextValue,
} from 'react-admin';
import { pathTo, seedQuery } from '../../core/paths';
import { applies } from '../../core/record';
import type { Resource, Row } from '../../core/resource';
import type { Query, Totals } from '../../core/wire';
import { useApi } from '../api/providers';
import { composeExtensions, ExtensionContext, useExtension, type Extension } from '../extension';
import { useSay } from '../i18n/say';
import { allRows } from '../list/allRows';
import { pageReader } from '../list/rowSource';
import { useRemembered } from '../remembered';
import { AsOnDesktop } from '../widgets/AsOnDesktop';
import { inTreeOrder, namesAbove, unfolded, withAncestors, type Branch } from './branches';
import { TreeName } from './TreeName';

interface Tree {
  readonly branches: readonly Branch[];
  readonly known: ReadonlyMap<unknown, Row | undefined>;
  readonly totals: Totals | undefined;
}

function useTree(resource: Resource, parent: string): UseQueryResult<Tree> {
  const api = useApi();
  const source = pageReader(api, resource, useExtension());
  const { sort } = useListContext<Row>();
  const filter = useListContext<Row>().filterValues as Query;
  return useQuery({
    // As a `getList`, it is read again after each write.
    queryKey: [resource.name, 'getList', { parent, sort, filter }],
    async queryFn({ signal }) {
      const { list, totals } = await allRows(source, { sort, filter, signal });
      const known = await withAncestors(list, parent, async (ids) => {
        const pagination = { page: 1, perPage: ids.length };
        return (await api.getPage(resource.name, { filter: { ids }, pagination, signal })).list;
      });
      return { branches: inTreeOrder(list, parent), known, totals };
    },
    placeholderData: keepPreviousData,
  });
}

/** The folded rows. Another search starts with none, so that it hides nothing that it found. */
function useFolded(): [ReadonlySet<number>, (ids: readonly number[]) => void] {
  const search = JSON.stringify(useListContext().filterValues);
  const [state, setState] = useRemembered('folded', { search, ids: [] as readonly number[] });
  return [new Set(state.search === search ? state.ids : []), (ids) => setState({ search, ids })];
}

/** The toolbar takes a component, which has to stay the same one to keep the focus. */
const FoldAllContext = createContext<ReactNode>(null);
const FoldAll = (): ReactNode => use(FoldAllContext);

interface TreeListProps {
  readonly resource: Resource;
  /** The reference to a row's parent. */
  readonly parent: string;
  readonly children: ReactNode;
}

export default function TreeList({ resource, parent, children }: TreeListProps): ReactElement {
  const say = useSay();
  const list = useListContext<Row>();
  const paging = useListPaginationContext();
  const outer = useExtension();
  const { data: tree, error, isPending, isPlaceholderData, refetch } = useTree(resource, parent);
  const [folded, setFolded] = useFolded();
  const { branches = [], known = new Map<unknown, Row>(), totals } = tree ?? {};
  const open = unfolded(branches, folded);
  const page = Math.min(list.page, Math.max(Math.ceil(open.length / list.perPage), 1));
  const shown = open.slice((page - 1) * list.perPage, page * list.perPage);

  const fold = (id: number, now: boolean): void =>
    setFolded(now ? [...folded, id] : [...folded].filter((other) => other !== id));
  const display = (row: Row): ReactNode => {
    const branch = shown.find((each) => each.row.id === row.id);
    const hasParentHere = shown.some((each) => each.row.id === row[parent]);
    return (
      branch && (
        <TreeName
          branch={branch}
          above={hasParentHere ? [] : namesAbove(row, parent, known)}
          folded={folded.has(row.id)}
          onFold={(now) => fold(row.id, now)}
        />
      )
    );
  };
  const field = resource.fields[parent];
  const asTree: Extension = {
    // For the export.
    read: (stored) => async (params) => {
      const all = await allRows(stored, params);
      return { ...all, list: inTreeOrder(all.list, parent).map(({ row }) => row) };
    },
    columns: (columns) =>
      columns.map((column) => (column.name === resource.title ? { ...column, display } : column)),
    rowActions: (generated, { navigate }) => [
      ...generated.filter(({ name }) => name !== 'delete'),
      {
        name: 'create',
        label: ['新增下级', 'Add under'],
        offered: (row) => field?.kind === 'reference' && applies({ when: field.where }, row),
        run(row) {
          fold(row.id, false);
          navigate(pathTo(resource, 'create', row) + seedQuery('parent', row.id));
        },
      },
      ...generated.filter(({ name }) => name === 'delete'),
    ],
  };
  const withButton = useMemo(() => composeExtensions([outer, { Toolbar: FoldAll }]), [outer]);

  const hidden = branches.length - open.length;
  const parents = branches.filter(({ hasChildren }) => hasChildren).map(({ row }) => row.id);
  const foldAll = parents.length > 0 && (
    <AsOnDesktop>
      <Button
        variant="outlined"
        label={say(
          hidden > 0
            ? [`全部展开（已收起 ${hidden} 条）`, `Unfold all (${hidden} hidden)`]
            : ['全部收起', 'Fold all'],
        )}
        onClick={() => setFolded(hidden > 0 ? [] : parents)}
      >
        {hidden > 0 ? <UnfoldMore /> : <UnfoldLess />}
      </Button>
    </AsOnDesktop>
  );
  const rows = {
    ...list,
    error,
    isPending,
    isPlaceholderData,
    refetch,
    page,
    data: shown.map(({ row }) => row),
    total: tree?.branches.length,
    meta: { totals },
  } as ListControllerResult<Row>;
  // The pages are cut from the unfolded rows. All else, such as "select all", counts every match.
  const pages = { ...paging, isPending, page, total: open.length } as ListPaginationContextValue;
  return (
    <ListContextProvider value={rows}>
      <ListPaginationContext value={pages}>
        <ExtensionContext value={composeExtensions([withButton, asTree])}>
          <FoldAllContext value={foldAll}>
            <Box sx={{ display: 'contents', '&& td.title': { maxWidth: 'none' } }}>{children}</Box>
          </FoldAllContext>
        </ExtensionContext>
      </ListPaginationContext>
    </ListContextProvider>
  );
}

import SubdirectoryArrowRight from '@mui/icons-material/SubdirectoryArrowRight';
import type { ReactNode } from 'react';
import type { Row } from '@/engine/core/resource';
import { collect } from '@/engine/web/api/collect';
import type { Extension, RowSource } from '@/engine/web/extension';

/** Each row followed by those under it. A row whose group a search has left out is a root. */
function inTreeOrder(rows: readonly Row[]): Row[] {
  const branch = (row: Row, depth: number): Row[] => [
    { ...row, depth },
    ...rows.filter(({ parentId }) => parentId === row.id).flatMap((one) => branch(one, depth + 1)),
  ];
  const ids = new Set<unknown>(rows.map(({ id }) => id));
  return rows.filter(({ parentId }) => !ids.has(parentId)).flatMap((root) => branch(root, 0));
}

/** The tree is small, so it is read whole and cut into pages here. */
function asTree(stored: RowSource): RowSource {
  return async ({ pagination, signal = new AbortController().signal, ...params }) => {
    const rows: Row[] = [];
    for await (const { list } of collect(
      (each) => stored({ ...params, pagination: each, signal }),
      signal,
    )) {
      rows.push(...list);
    }
    const { page, perPage } = pagination ?? { page: 1, perPage: rows.length };
    const list = inTreeOrder(rows).slice((page - 1) * perPage, page * perPage);
    return { list, total: rows.length };
  };
}

function indentedName({ displayName, depth }: Row): ReactNode {
  const level = Number(depth);
  return (
    <>
      {level > 0 && (
        <SubdirectoryArrowRight
          color="disabled"
          sx={{ fontSize: 14, ml: level * 2.5 - 2, mr: 0.5 }}
        />
      )}
      {displayName}
    </>
  );
}

export const pathogenExtension: Extension = {
  read: asTree,
  columns: (generated) =>
    generated.map((column) =>
      column.name === 'name' ? { ...column, display: indentedName } : column,
    ),
};

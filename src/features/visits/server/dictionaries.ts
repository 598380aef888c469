// The lists that the browser loads once, with the session.
import { buildTree, DICTIONARY_PAGE_SIZE, schoolYearOf, today, type Label } from '@/config';
import { DICTIONARY_CALLS, type ModelTypeOption, type PathogenNode } from '@/dental/dictionaries';
import { PAGING } from '@/engine/core/openapi/parameters';
import { COUNT, described, listOf, pageOf, shape, TEXT } from '@/engine/core/openapi/schemas';
import type { Page } from '@/engine/core/wire';
import { columnOf, tableOf } from '@/engine/server/database';
import {
  readableScope,
  readAll,
  toOption,
  unrestricted,
  type Context,
  type Principal,
} from '@/engine/server/gateway';
import { parseSlice } from '@/engine/server/gateway/filters';
import { orderSql } from '@/engine/server/gateway/sorting';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { model } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import { pathogen } from '@/resources/pathogen';
import { mayManage, mayView, toTypeOption, type ModelType } from './modelTypes';

const PAGES = { ...PAGING, perPage: { ...PAGING.perPage, default: DICTIONARY_PAGE_SIZE } };

function dictionaryPage<Item>(items: Item[], query: Call['query']): Page<Item> {
  const { offset, limit } = parseSlice({ perPage: String(DICTIONARY_PAGE_SIZE), ...query }, {});
  return { list: items.slice(offset, offset + limit), total: items.length };
}

async function pathogenTree(call: Call): Promise<Page<PathogenNode>> {
  const roots = buildTree(await readAll(call, pathogen), (row, children: PathogenNode[]) => ({
    ...toOption(row),
    advice: row.advice,
    children,
  }));
  return dictionaryPage(roots, call.query);
}

function modelTypeList(
  path: string,
  summary: Label,
  chosen: (principal: Principal, type: ModelType) => boolean,
): Endpoint {
  async function handle(call: Call): Promise<Page<ModelTypeOption>> {
    const { order, ...paging } = call.query;
    const sorted = orderSql(modelType, call.principal.edition, order);
    const all = await readAll(unrestricted(call), modelType, undefined, sorted);
    const options = all.filter((type) => chosen(call.principal, type)).map(toTypeOption);
    return dictionaryPage(options, paging);
  }
  return endpoint({
    path,
    summary,
    access: 'session',
    query: { ...PAGES, order: described(TEXT, 'A field, after + or -') },
    answer: pageOf(shape<ModelTypeOption>('ModelTypeOption')),
    handle,
  });
}

/** The years that have models in the user's scope, with this school year and the next. */
export async function yearsInUse({ db, principal }: Context): Promise<number[]> {
  const year = columnOf(model, 'year');
  const used = await db
    .selectDistinct({ year })
    .from(tableOf(model))
    .where(readableScope(model, principal));
  const current = schoolYearOf(today());
  return [...new Set([current + 1, current, ...used.map((row) => row.year as number)])].sort(
    (one, other) => other - one,
  );
}

export const dictionaryEndpoints: readonly Endpoint[] = [
  endpoint({
    path: DICTIONARY_CALLS.pathogenTree,
    summary: ['病因树', 'The pathogens, as a tree'],
    access: { right: 'read', of: pathogen },
    query: PAGES,
    answer: pageOf(shape<PathogenNode>('PathogenNode')),
    handle: pathogenTree,
  }),
  modelTypeList(DICTIONARY_CALLS.allModelTypes, ['全部模型类型', 'All model types'], () => true),
  modelTypeList(
    DICTIONARY_CALLS.viewableModelTypes,
    ['可查看的模型类型', 'The model types that the user may view'],
    mayView,
  ),
  modelTypeList(
    DICTIONARY_CALLS.manageableModelTypes,
    ['可管理的模型类型', 'The model types that the user may manage'],
    mayManage,
  ),
  endpoint({
    path: DICTIONARY_CALLS.years,
    summary: ['年度选项', 'The years in use, with this one and the next'],
    access: 'session',
    answer: listOf(COUNT),
    handle: yearsInUse,
  }),
];

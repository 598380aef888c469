import { described, IDS, listOf, shape } from '@/engine/core/openapi/schemas';
import type { Resource } from '@/engine/core/resource';
import type { ServerFeature } from '@/engine/server/feature';
import { forgetLooseUploads } from '@/engine/server/files/uploads';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { once, REQUEST_ID } from '@/engine/server/http/once';
import { idIn } from '@/engine/server/http/request';
import { refuseProblems } from '@/engine/server/refusal';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import {
  ERASURE_CALLS,
  SEARCH_CALL,
  SEARCH_FIELDS,
  type Erased,
  type ErasurePlan,
  type FoundChild,
} from '../calls';
import { erasures } from './again';
import { findChild } from './child';
import { erase, ORDER_FIELDS } from './erase';
import { describeFound, toPlan } from './plan';
import { recordsOf, searchChildren } from './records';

function idsInQuery({ query }: Call, name: string): number[] {
  const ids = query[name] ?? '';
  if (!/^(\d+(,\d+)*)?$/.test(ids)) {
    refuseProblems({ [name]: ['须为以逗号分隔的编号', 'Must be ids with commas between'] });
  }
  return ids.split(',').map(Number);
}

function erasureEndpoints(resource: Resource, path: string): Endpoint[] {
  async function plan(call: Call): Promise<ErasurePlan> {
    const ticked = {
      caseIds: idsInQuery(call, 'also'),
      alsoChildren: idsInQuery(call, 'alsoChildren'),
    };
    return toPlan(call, await findChild(call, { resource, id: idIn(call, resource) }, ticked));
  }

  async function carryOut(call: Call): Promise<Erased> {
    const erased = (await once(call, path, (context, values) =>
      erase(context, { resource, id: idIn(call, resource) }, values),
    )) as Erased;
    // The erasure has committed, so a failure here must not pass for a failure of it.
    const photosPending = await forgetLooseUploads(call.db, call.files).then(
      () => false,
      () => true,
    );
    return { ...erased, photosPending };
  }

  const access = { right: 'erase', of: resource };
  return [
    endpoint({
      path,
      summary: ['删除身份信息的计划', 'What erasing this child would take'],
      access,
      query: {
        also: described(IDS, "Lookalikes' cases to include"),
        alsoChildren: described(IDS, 'Lookalikes to include'),
      },
      answer: shape<ErasurePlan>('ErasurePlan'),
      handle: plan,
    }),
    endpoint({
      method: 'POST',
      path,
      summary: ['删除身份信息', "Erase the child; 409 unless these are the plan's cases"],
      access,
      query: REQUEST_ID,
      fields: ORDER_FIELDS,
      answer: shape<Erased>('Erased'),
      handle: carryOut,
    }),
  ];
}

async function search(call: Call): Promise<FoundChild[]> {
  return describeFound(call, await recordsOf(call, await searchChildren(call, call.body)));
}

export const erasureServer: ServerFeature = {
  decisions: [erasures],
  endpoints: [
    ...erasureEndpoints(caseResource, ERASURE_CALLS.diagnose),
    ...erasureEndpoints(child, ERASURE_CALLS.child),
    endpoint({
      method: 'POST',
      path: SEARCH_CALL,
      summary: [
        '按姓名和另一项信息查找儿童',
        'Find children, deleted ones too, by a whole name and one more detail',
      ],
      access: { right: 'erase', of: child },
      fields: SEARCH_FIELDS,
      answer: listOf(shape<FoundChild>('FoundChild')),
      handle: search,
    }),
  ],
};

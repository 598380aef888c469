import { PAGING } from '@/engine/core/openapi/parameters';
import {
  described,
  FLAG,
  IDS,
  listOf,
  NOTHING,
  rowOf,
  shape,
  TEXT,
} from '@/engine/core/openapi/schemas';
import type { ServerFeature } from '@/engine/server/feature';
import { endpoint, type Call } from '@/engine/server/http/endpoint';
import { writeEndpoint } from '@/engine/server/http/once';
import { idIn } from '@/engine/server/http/request';
import { child } from '@/resources/child';
import { merge } from '@/resources/merge';
import {
  CHILD_CALLS as CALLS,
  type Duplicates,
  type MergePlan,
  type TimelineEntry,
} from '../calls';
import { listDuplicates, tellApart } from './duplicates';
import { mergeChildren } from './merge';
import { planMerge } from './plan';
import { distinctPair, mergeUndoing } from './tables';
import { loadTimeline } from './timeline';
import { undoneMerges, unmerge } from './unmerge';

export { forgetChildren, forgetMerges, redactSetAside } from './forget';

function pairIn(call: Call): [number, number] {
  return [idIn(call, child), idIn(call, child, 'otherId')];
}

async function mergePlan(call: Call): Promise<MergePlan> {
  const { rounds } = await planMerge(call, ...pairIn(call));
  return { rounds };
}

const access = { right: 'merge', of: child };

export const childrenServer: ServerFeature = {
  behaviours: { merge: { actions: { undo: unmerge } } },
  endpoints: [
    endpoint({
      path: CALLS.timeline,
      summary: ['儿童的历次个案', "The child's cases, earliest first"],
      access: { right: 'read', of: child },
      answer: listOf(shape<TimelineEntry>('TimelineEntry')),
      handle: (call) => loadTimeline(call, idIn(call, child)),
    }),
    endpoint({
      path: CALLS.duplicates,
      summary: ['疑似重复的儿童', 'The pairs that may be one child'],
      access,
      query: {
        ...PAGING,
        schoolId: IDS,
        hospitalId: IDS,
        regionCode: TEXT,
        distinct: described(FLAG, 'The pairs that were told apart instead'),
      },
      answer: shape<Duplicates>('Duplicates'),
      handle: (call) => listDuplicates(call, call.query),
    }),
    endpoint({
      path: CALLS.merge,
      summary: ['两名儿童都有个案的轮次', 'The rounds in which both have a case'],
      access,
      answer: shape<MergePlan>('MergePlan'),
      handle: mergePlan,
    }),
    writeEndpoint({
      path: CALLS.merge,
      summary: ['合并到前一名儿童', 'Merge the second child into the first'],
      access,
      fields: { drop: described(IDS, 'The case to set aside in each round that both have') },
      answer: rowOf(merge),
      write: (context, values, call) => mergeChildren(context, ...pairIn(call), values),
    }),
    writeEndpoint({
      path: CALLS.distinct,
      summary: ['确认不是同一人', 'Tell two children apart'],
      access,
      answer: NOTHING,
      write: (context, _, call) => tellApart(context, pairIn(call), true),
    }),
    writeEndpoint({
      method: 'DELETE',
      path: CALLS.distinct,
      summary: ['撤回“不是同一人”', 'Doubt again that they are two'],
      access,
      answer: NOTHING,
      write: (context, _, call) => tellApart(context, pairIn(call), false),
    }),
  ],
  decisions: [undoneMerges],
  tables: [mergeUndoing, distinctPair],
};

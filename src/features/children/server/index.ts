import type { ServerFeature } from '@/engine/server/feature';
import { readEndpoint, type Call } from '@/engine/server/http/endpoint';
import { writeEndpoint } from '@/engine/server/http/once';
import { idIn } from '@/engine/server/http/request';
import { child } from '@/resources/child';
import { CHILD_CALLS as CALLS, type MergePlan } from '../calls';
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

export const childrenServer: ServerFeature = {
  behaviours: { merge: { actions: { undo: unmerge } } },
  endpoints: [
    readEndpoint(CALLS.timeline, (call) => loadTimeline(call, idIn(call, child))),
    readEndpoint(CALLS.duplicates, (call) => listDuplicates(call, call.query), 'any'),
    readEndpoint(CALLS.merge, mergePlan),
    writeEndpoint('POST', CALLS.merge, (context, values, call) =>
      mergeChildren(context, ...pairIn(call), values),
    ),
    writeEndpoint('POST', CALLS.distinct, (context, _, call) =>
      tellApart(context, pairIn(call), true),
    ),
    writeEndpoint('DELETE', CALLS.distinct, (context, _, call) =>
      tellApart(context, pairIn(call), false),
    ),
  ],
  decisions: [undoneMerges],
  tables: [mergeUndoing, distinctPair],
};

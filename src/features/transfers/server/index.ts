import { shape } from '@/engine/core/openapi/schemas';
import type { ServerFeature } from '@/engine/server/feature';
import { eachChange, type Behaviour } from '@/engine/server/gateway';
import { writeEndpoint } from '@/engine/server/http/once';
import { idIn } from '@/engine/server/http/request';
import { VISIT_CALLS, type TransferAsked } from '@/features/visits/calls';
import { WALK_IN } from '@/features/visits/server';
import type { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import type { transfer } from '@/resources/transfer';
import { OPEN } from '../calls';
import { deleteCase, deleteModel, keepOthersWork } from './keeping';
import { askTransfer, sendCase, transferActions } from './requests';
import { lapse } from './rows';

export { isExaminedElsewhere } from './keeping';
export { forgetTransfers } from './rows';

const transferBehaviour: Behaviour<typeof transfer> = {
  actions: transferActions,
  // A row is deleted with its model, which leaves the other side nobody to answer.
  afterChanges: (context, changes) =>
    lapse(
      context,
      changes.flatMap(({ before }) => (OPEN.includes(before.status) ? before.caseId : [])),
    ),
};

const caseBehaviour: Behaviour<typeof caseResource> = {
  complete: eachChange(keepOthersWork),
  afterChanges: (context, changes) =>
    lapse(
      context,
      changes.flatMap(({ before, after }) =>
        after?.modelId === before.modelId && after.childId === before.childId ? [] : before.id,
      ),
    ),
  actions: { transfer: sendCase },
  removeAsked: deleteCase,
};

export const transfersServer: ServerFeature = {
  behaviours: {
    transfer: transferBehaviour,
    diagnose: caseBehaviour,
    model: { removeAsked: deleteModel },
  },
  endpoints: [
    writeEndpoint({
      path: VISIT_CALLS.askTransfer,
      summary: ['申请转入儿童', 'Ask for a child whose case is elsewhere'],
      access: { right: 'import', of: model },
      fields: WALK_IN,
      answer: shape<TransferAsked>('TransferAsked'),
      write: (context, values, call) => askTransfer(context, idIn(call, model), values),
    }),
  ],
};

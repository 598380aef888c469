// What staff do with a response: link it, unlink it, settle a disagreement, or delete it.
import { idsOf } from '@/config';
import { hasId } from '@/engine/server/database';
import {
  assign,
  removeMany,
  unrestricted,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { decideAbout, findMarked, type DecisionKind } from '@/engine/server/ledger';
import { Code, Refusal } from '@/engine/server/refusal';
import type { Case } from '@/features/visits/calls';
import { consentResponse } from '@/resources/consentResponse';
import type { ConsentResponse } from '../calls';
import {
  addUnsigned,
  agrees,
  changingResponses,
  countingFor,
  lockCase,
  placeOf,
  setStatus,
} from './standing';

async function caseOf(context: Context, { caseId }: ConsentResponse): Promise<Case> {
  const row = await lockCase(context, caseId);
  if (!row) {
    throw new Refusal(Code.conflict, [
      '该儿童的身份信息已删除，不能再登记回执',
      "The child's identity has been erased, so the case takes no response",
    ]);
  }
  return row;
}

export const deletedResponses: DecisionKind = {
  name: 'responseDeleted',
  summary: 'Consent responses deleted again',
  async replay(system, { subject }) {
    const ids = await findMarked(system.db, consentResponse, [subject]);
    return (await removeMany(system, consentResponse, hasId(consentResponse, ids))).length > 0;
  },
};

export const responseBehaviour: Behaviour<typeof consentResponse> = {
  actions: {
    async link(context, response) {
      const row = await caseOf(context, response);
      const values = { ...placeOf(row), status: 'counted', mismatch: null, formerCaseId: null };
      await changingResponses(context, row, () =>
        assign(context, consentResponse, [response], values, 'update'),
      );
    },

    async unlink(context, response) {
      const values = { caseId: null, status: 'unmatched' };
      await changingResponses(context, await caseOf(context, response), () =>
        assign(context, consentResponse, [response], values, 'update'),
      );
    },

    async settle(context, response, { decision, note }) {
      const row = await caseOf(context, response);
      await changingResponses(context, row, async () => {
        const all = await countingFor(context, [row.id]);
        const others = all.filter((one) => agrees(one) !== (decision === 'given'));
        await setStatus(context, others, 'overruled');
        if (others.length === all.length) {
          const entered = { source: 'staff', treatment: decision, note };
          await addUnsigned(unrestricted(context), row, entered);
        }
      });
    },
  },

  async beforeDeletions({ db, principal }, rows, owner) {
    if (principal.viewer && !owner) {
      await decideAbout(db, deletedResponses, consentResponse, idsOf(rows));
    }
  },
};

import type { SaveBatch, SaveOutcome } from '@/dental/saves';
import type { Sitting } from '@/dental/teeth';
import {
  COUNT,
  described,
  FLAG,
  ID,
  listOf,
  objectOf,
  rowOf,
  shape,
  valuesOf,
} from '@/engine/core/openapi/schemas';
import { withAddresses } from '@/engine/server/files/addresses';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { plannedEndpoint, writeEndpoint } from '@/engine/server/http/once';
import { idIn } from '@/engine/server/http/request';
import { caseResource, childFields } from '@/resources/case';
import { model } from '@/resources/model';
import {
  VISIT_CALLS as CALLS,
  type Case,
  type PastExam,
  type Review,
  type RevisitRequest,
  type RosterImport,
  type Settlement,
  type Sheet,
  type UndoResult,
} from '../calls';
import { enrolWalkIn } from './enrol';
import { childHistory } from './history';
import { createForSchools, SCHOOLS } from './models';
import { review } from './review';
import { createRevisit } from './revisit';
import { listImports, planUndo } from './roster/undo';
import { receiveSaves } from './saves';
import { signForm } from './saves/forms';
import { loadSheet } from './sheet';
import { updateWithSittings } from './sittings';

export const PRINT = { print: described(FLAG, 'Logged as a printing') };

export const WALK_IN = {
  ...childFields,
  // A new child is not erased, so these are always required.
  gender: { ...childFields.gender, when: undefined },
  birthDate: { ...childFields.birthDate, when: undefined },
  match: described(shape<Settlement>('Settlement'), "The answer to an earlier refusal's question"),
};

async function sheet(call: Call): Promise<Sheet> {
  const purpose = call.query.print === 'true' ? 'print' : 'read';
  const found = await loadSheet(call, idIn(call, model), purpose);
  return {
    ...found,
    formPass: signForm(call, found.model, found.form),
    cases: found.cases.map((row) => withAddresses(call.files, caseResource, row) as Case),
  };
}

export const visitEndpoints: readonly Endpoint[] = [
  endpoint({
    path: CALLS.sheet,
    summary: ['检查或打印所需的全部内容', 'All that examining or printing a model takes'],
    access: { right: 'read', of: model },
    query: PRINT,
    answer: shape<Sheet>('Sheet'),
    handle: sheet,
  }),
  endpoint({
    path: CALLS.rosterImports,
    summary: ['名单的导入记录', "The roster's imports, latest first"],
    access: { right: 'read', of: model },
    answer: listOf(shape<RosterImport>('RosterImport')),
    handle: (call) => listImports(call, idIn(call, model)),
  }),
  endpoint({
    path: CALLS.history,
    summary: ['这名儿童的历次检查', "The child's exams, latest first"],
    access: { right: 'read', of: caseResource },
    answer: listOf(shape<PastExam>('PastExam')),
    handle: (call) => childHistory(call, idIn(call, caseResource)),
  }),
  writeEndpoint({
    path: CALLS.modelsForSchools,
    summary: ['为多所学校各建一个模型', 'A model for each school, or for none'],
    access: { right: 'create', of: model },
    body: valuesOf(model),
    fields: { schoolIds: SCHOOLS },
    answer: listOf(rowOf(model)),
    write: createForSchools,
  }),
  writeEndpoint({
    path: CALLS.revisit,
    summary: ['创建复查及其名单', 'Make a revisit, with its children'],
    access: { right: 'create', of: model },
    body: shape<RevisitRequest>('RevisitRequest'),
    answer: rowOf(model),
    write: (context, values, call) => createRevisit(context, idIn(call, model), values),
  }),
  writeEndpoint({
    path: CALLS.enrol,
    summary: ['现场添加儿童', 'Enrol a walk-in child. It may ask a question'],
    access: { right: 'import', of: model },
    fields: WALK_IN,
    answer: rowOf(caseResource),
    write: async (context, values, call) =>
      (await enrolWalkIn(context, idIn(call, model), values)).row,
  }),
  plannedEndpoint({
    path: CALLS.undoImport,
    summary: ['撤销一次名单导入', "Undo a roster's import"],
    access: { right: 'import', of: model },
    answer: shape<UndoResult>('UndoResult'),
    plan: (context, call) => planUndo(context, idIn(call, model), idIn(call, model, 'importId')),
  }),
  writeEndpoint({
    path: CALLS.review,
    summary: ['审核多份个案，返回份数', 'Approve or reject cases, all or none, and count them'],
    access: { right: 'review', of: caseResource },
    body: shape<Review>('Review'),
    answer: COUNT,
    write: review,
  }),
  endpoint({
    method: 'POST',
    path: CALLS.saves,
    summary: ['接收设备上等待的保存', "Take a device's waiting saves, each once and by itself"],
    access: { right: 'update', of: caseResource },
    body: shape<SaveBatch>('SaveBatch'),
    answer: listOf(shape<SaveOutcome<Case>>('SaveOutcome')),
    handle: receiveSaves,
  }),
  writeEndpoint({
    method: 'PUT',
    path: CALLS.sittings,
    summary: ['编辑个案，并更正操作记录', 'Edit a case, and restamp the teeth in `sittings`'],
    access: { right: 'update', of: caseResource },
    body: {
      allOf: [
        valuesOf(caseResource),
        objectOf({ version: ID, sittings: listOf(shape<Sitting>('Sitting')) }),
      ],
    },
    answer: rowOf(caseResource),
    async write(context, values, call) {
      const row = await updateWithSittings(context, idIn(call, caseResource), values);
      return withAddresses(call.files, caseResource, row);
    },
  }),
];

import { settingOr } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import { withAddresses } from '@/engine/server/files/addresses';
import { readEndpoint, type Call } from '@/engine/server/http/endpoint';
import { plannedEndpoint, writeEndpoint } from '@/engine/server/http/once';
import { idIn } from '@/engine/server/http/request';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import { VISIT_CALLS as CALLS, type Case, type Sheet } from '../calls';
import { caseImporter } from './caseImport';
import { withEarlierBatch } from './caseQueries';
import { caseBehaviour } from './cases';
import { dictionaryEndpoints } from './dictionaries';
import { enrolWalkIn } from './enrol';
import { childHistory } from './history';
import { forgetOldDigests } from './identity/erased';
import { loggedParts } from './loggedParts';
import { misplacedExamActions } from './misplacedExam';
import { createForSchools, modelBehaviour } from './models';
import { createStarterTypes, questionBehaviour } from './modelTypes';
import { quotaBehaviour } from './quotas';
import { afterReview, review } from './review';
import { createRevisit } from './revisit';
import { rosterImporter } from './roster/importer';
import { listImports, planUndo } from './roster/undo';
import { loadSheet } from './sheet';
import { updateWithSittings } from './sittings';
import { erasedDigest, formerIdentity, rosterImport } from './tables';

export {
  caseColumn,
  drawAtRandom,
  hasSealedTooth,
  inClassOrder,
  inModel,
  inSameRound,
  isExamined,
  notErased,
} from './caseQueries';
export { yearsInUse } from './dictionaries';
export { enrol, readSettlement } from './enrol';
export { examsOfChild } from './history';
export {
  addChildren,
  describeChildren,
  formerOwners,
  joinChildren,
  rememberFormer,
} from './identity/children';
export { rememberErased } from './identity/erased';
export { matchChildren, takeTurnToMatch, toSighting } from './identity/known';
export { closedToNewcomers, loadModelSetup, schoolTypeFor, type ModelSetup } from './modelSetup';
export { toTypeOption, type ModelType } from './modelTypes';
export { placeChildren, refusalOf, type Child } from './placement';
export { revisitValues } from './revisit';
export { returnMovedCases } from './roster/undo';
export { formerIdentity, rosterImport, type Move } from './tables';

async function sheet(call: Call): Promise<Sheet> {
  const purpose = call.query.print === 'true' ? 'print' : 'read';
  const found = await loadSheet(call, idIn(call, model), purpose);
  return {
    ...found,
    cases: found.cases.map((row) => withAddresses(call.files, caseResource, row) as Case),
  };
}

export const visitsServer: ServerFeature = {
  behaviours: {
    question: questionBehaviour,
    quota: quotaBehaviour,
    model: modelBehaviour,
    diagnose: {
      ...caseBehaviour,
      actions: misplacedExamActions,
      afterAction: afterReview,
      loggedParts,
      alsoFound: { batch: withEarlierBatch },
    },
  },
  endpoints: [
    ...dictionaryEndpoints,
    readEndpoint(CALLS.sheet, sheet, ['print']),
    readEndpoint(CALLS.rosterImports, (call) => listImports(call, idIn(call, model))),
    readEndpoint(CALLS.history, (call) => childHistory(call, idIn(call, caseResource))),
    writeEndpoint('POST', CALLS.modelsForSchools, createForSchools),
    writeEndpoint('POST', CALLS.revisit, (context, values, call) =>
      createRevisit(context, idIn(call, model), values),
    ),
    writeEndpoint('POST', CALLS.enrol, (context, values, call) =>
      enrolWalkIn(context, idIn(call, model), values),
    ),
    plannedEndpoint('POST', CALLS.undoImport, (context, call) =>
      planUndo(context, idIn(call, model), idIn(call, model, 'importId')),
    ),
    writeEndpoint('POST', CALLS.review, review),
    writeEndpoint('PUT', CALLS.sittings, async (context, values, call) => {
      const row = await updateWithSittings(context, idIn(call, caseResource), values);
      return withAddresses(call.files, caseResource, row);
    }),
  ],
  importers: [rosterImporter, caseImporter],
  tables: [rosterImport, formerIdentity, erasedDigest],
  sweep: forgetOldDigests,
  setUp: (system) =>
    settingOr(system.db, 'starterTypes', () => createStarterTypes(system).then(() => 'created')),
};

import { settingOr } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import { caseImporter } from './caseImport';
import { withEarlierBatch } from './caseQueries';
import { caseBehaviour } from './cases';
import { dictionaryEndpoints } from './dictionaries';
import { visitEndpoints } from './endpoints';
import { forgetOldDigests } from './identity/erased';
import { keptEndpoint } from './kept';
import { loggedParts } from './loggedParts';
import { misplacedExamActions } from './misplacedExam';
import { modelBehaviour } from './models';
import { createStarterTypes, questionBehaviour } from './modelTypes';
import { quotaBehaviour } from './quotas';
import { afterReview } from './review';
import { rosterImporter } from './roster/importer';
import { forgetOldSaves } from './saves/receipts';
import { erasedDigest, formerIdentity, receivedSave, rosterImport } from './tables';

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
export { PRINT, WALK_IN } from './endpoints';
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
export { askedRows, KEPT_CALL, keptStates } from './kept';
export { closedToNewcomers, loadModelSetup, schoolTypeFor, type ModelSetup } from './modelSetup';
export { toTypeOption, type ModelType } from './modelTypes';
export { placeChildren, refusalOf, type Child } from './placement';
export { revisitValues } from './revisit';
export { returnMovedCases } from './roster/undo';
export { formerIdentity, rosterImport, type Move } from './tables';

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
  endpoints: [...dictionaryEndpoints, ...visitEndpoints, keptEndpoint],
  importers: [rosterImporter, caseImporter],
  tables: [rosterImport, formerIdentity, erasedDigest, receivedSave],
  sweep: (db) => forgetOldDigests(db).then(() => forgetOldSaves(db)),
  setUp: (system) =>
    settingOr(system.db, 'starterTypes', () => createStarterTypes(system).then(() => 'created')),
};

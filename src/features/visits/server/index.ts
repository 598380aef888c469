import { settingOr } from '../../../engine/server/database/settings';
import type { ServerFeature } from '../../../engine/server/feature';
import { caseImporter } from './caseImport';
import { caseBehaviour } from './cases';
import { dictionaryEndpoints } from './dictionaries';
import { programmeEndpoints } from './endpoints';
import { modelBehaviour, quotaBehaviour } from './models';
import { questionBehaviour } from './modelTypes';
import { rosterRoute } from './rosterRoute';
import { createStarterTypes } from './modelTypes';
import { rosterImport } from './tables';

export const visitsServer: ServerFeature = {
  behaviours: {
    question: questionBehaviour,
    quota: quotaBehaviour,
    model: modelBehaviour,
    diagnose: caseBehaviour,
  },
  endpoints: [...dictionaryEndpoints, ...programmeEndpoints],
  formRoutes: [rosterRoute],
  importers: { diagnose: caseImporter },
  tables: [rosterImport],
  setUp: (system) =>
    settingOr(system.db, 'starterTypes', () => createStarterTypes(system).then(() => 'created')),
};

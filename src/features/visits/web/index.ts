import { lazy } from 'react';
import type { Extension } from '@/engine/web/extension';
import type { WebFeature } from '@/engine/web/feature';
import { model } from '@/resources/model';
import { WAITING_PATH, WORK_PATH } from './models/links';
import { ModelTypeSelect } from './models/modelTypes';
import { startQueue } from './queue/state';
import { WaitingSaves } from './queue/WaitingSaves';

export { useCaseCall } from './cases/caseParts';
export { HintedInput } from './cases/HintedInput';
export { ChildHeading, ClassList, StandingMark } from './charting/childViews';
export {
  CHOICE_KEYS,
  FINDINGS,
  markAtCursor,
  nextChoice,
  REST_SOUND,
  restCommand,
  toothCommand,
  type Charting,
  type ChartState,
  type Command,
  type Outcome,
} from './charting/commands';
export { firstTooth } from './charting/cursor';
export { ChoiceInput, ProblemList } from './charting/inputs';
export { KeyButton, StepKeys } from './charting/KeyButton';
export { MarkedChart, SurfaceInputs } from './charting/MarkedChart';
export { markEach, type Mark } from './charting/marks';
export { useKeys } from './charting/useKeys';
export { Clashes } from './exam/Clashes';
export { HeldSave, QueueNotice } from './exam/saveAlerts';
export { keepChild, keyOf, type KeptKind } from './kept/keeping';
export { keptSheets } from './kept/sheets';
export { fetchComing } from './kept/coming';
export { keptVisits, type KeptVisit } from './kept/store';
export { currentVisits, pruneVisits, watchVisits } from './kept/watch';
export { useKept } from './kept/useKept';
export { ConsentSlot } from './exam/consentSlot';
export type { OpenCaseProps } from './exam/Details';
export {
  casesPath,
  examSheetPath,
  quotaWorkPath,
  reviewPath,
  rosterPath,
  statisticsPath,
  takesRoster,
  WAITING_PATH,
  WORK_PATH,
} from './models/links';
export { findModelType } from './models/modelTypes';
export { rememberRows } from './queue/state';
export { enqueue, enqueueCall, onCallAnswered, sendNow, waitingWork } from './queue';
export type { Choices, Clash } from './queue/merge';
export type { QueuedCall, Work } from './queue/saves';
export { askedIn, ChildQuestion, questionTitle, type Asked } from './roster/ChildQuestion';
export type { Dentition } from './teeth/arches';
export { StorageWarning } from './waiting/StorageWarning';
export { ToothChart, ToothLegend } from './teeth/ToothChart';

export const RevisitDialog = lazy(() => import('./models/RevisitDialog'));

export async function loadByClass(): Promise<Extension> {
  return (await import('./cases/byClass')).byClass;
}

export const visitsWeb: WebFeature = {
  pages: [
    {
      name: 'roster',
      path: '/diagnose/model/roster/:modelId',
      label: ['导入名单', 'Import roster'],
      icon: 'list',
      right: { resource: model, action: 'import' },
      hidden: true,
      below: WORK_PATH,
      load: () => import('./roster/RosterPage'),
    },
    {
      name: 'work',
      path: WORK_PATH,
      label: ['执行', 'Work'],
      icon: 'document',
      right: { resource: model, action: 'read' },
      after: 'model',
      load: () => import('./models/WorkPage'),
    },
    {
      name: 'waiting',
      path: WAITING_PATH,
      label: ['待上传记录', 'Waiting work'],
      icon: 'list',
      right: { resource: model, action: 'read' },
      hidden: true,
      load: () => import('./waiting/WaitingPage'),
    },
  ],
  screens: {
    diagnose: {
      list: { load: () => import('./cases/CaseList') },
      create: { below: WORK_PATH, opensKept: true, load: () => import('./exam/ExamPage') },
      edit: { load: () => import('./exam/CaseEditPage') },
      show: { load: () => import('./cases/CasePage') },
    },
  },
  extensions: {
    model: async () => (await import('./models/extension')).modelExtension,
    modelType: async () => (await import('./models/modelTypeExtension')).modelTypeExtension,
  },
  selectors: { modelType: ModelTypeSelect },
  titleBar: { beforeSearch: WaitingSaves },
  onStart: (userId) => startQueue(userId, () => import('./queue')),
};

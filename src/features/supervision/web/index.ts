import type { Deployment } from '@/config';
import type { WebFeature } from '@/engine/web/feature';
import { WORK_PATH } from '@/features/visits/web';
import { supervision } from '@/resources/supervision';
import { OVERSIGHT_PATH, sheetPath } from './workflow';

export { keptSamples } from './keptSamples';

const { icon, tag } = supervision.menu;
const edition = 'government';
const standsAlone = (deployment: Deployment): boolean => deployment.separateSupervision;

export const supervisionWeb: WebFeature = {
  pages: [
    {
      name: 'supervision-oversight',
      path: OVERSIGHT_PATH,
      label: ['督导与整改', 'Supervision and corrections'],
      icon,
      edition,
      tag: 'admin',
      hidden: true,
      load: () => import('./SupervisionList'),
    },
    {
      name: 'supervision-sheet',
      path: sheetPath(':id'),
      label: ['督导复核', 'Re-examination'],
      icon,
      edition,
      tag,
      right: { resource: supervision, action: 'read' },
      hidden: true,
      standsAlone,
      load: () => import('./sheet/SheetPage'),
    },
  ],
  extensions: {
    work: async () => (await import('./workExtension')).workExtension,
    'print-p4': async () => (await import('./SamplePage')).sampleExtension,
  },
  screens: {
    supervision: {
      list: { edition, standsAlone, load: () => import('./SupervisionList') },
      create: null,
      edit: null,
      // One detail page serves supervisors and admins, so that a link to it suits every reader.
      show: {
        label: ['督导详情', 'Supervision details'],
        edition,
        tag: undefined,
        standsAlone,
        otherwiseBelow: WORK_PATH,
        load: () => import('./SupervisionPage'),
      },
    },
  },
};

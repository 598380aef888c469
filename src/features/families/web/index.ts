import { lazy } from 'react';
import type { Extension } from '@/engine/web/extension';
import type { WebFeature } from '@/engine/web/feature';

export { keyInAddress, PARENT_PAGES, publicLink } from './addresses';
export { LinkCode } from './LinkCode';
export {
  ParentFrame,
  ParentMessage,
  ParentReport,
  type ReportPageProps,
  type ReportPartProps,
} from './ParentFrame';
export { ParentInput } from './ParentInput';
export { PrivateAddressWarning } from './PrivateAddressWarning';
export { ReportFacts, ReportView } from './ReportView';

// Lazy, because the case list and the exam sheet get this extension too and show neither part.
const caseExtension: Extension = {
  AboveDetail: lazy(async () => ({ default: (await import('./caseParts')).ReportPart })),
  UnderDetail: lazy(async () => ({ default: (await import('./caseParts')).LinkPart })),
};

export const familiesWeb: WebFeature = {
  extensions: { diagnose: async () => caseExtension },
};

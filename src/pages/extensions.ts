import type { Extension } from '../views/extension';

const accounts = async (): Promise<Extension> =>
  (await import('./accounts/extension')).accountExtension;

/** What resources add to their generated screens, by resource name. Each loads with its screens. */
export const extensions: Readonly<Record<string, () => Promise<Extension>>> = {
  doctor: accounts,
  admin: accounts,
  operationLog: async () => (await import('./logs/extension')).operationLogExtension,
  loginLog: async () => (await import('./logs/extension')).loginLogExtension,
  message: async () => (await import('./push/messageExtension')).messageExtension,
  model: async () => (await import('./models/extension')).modelExtension,
  modelType: async () => (await import('./modelTypes/extension')).modelTypeExtension,
  notice: async () => (await import('./notices/extension')).noticeExtension,
  pathogen: async () => (await import('./pathogens/extension')).pathogenExtension,
  pushTemplate: async () => (await import('./push/templateExtension')).templateExtension,
  quota: async () => (await import('./quotas/extension')).quotaExtension,
  warning: async () => (await import('./warnings/extension')).warningExtension,
  warningRule: async () => (await import('./warnings/ruleExtension')).ruleExtension,
};

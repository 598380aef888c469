import type { Extension } from '../engine/web/extension';

const accounts = async (): Promise<Extension> =>
  (await import('../features/accounts/web/extension')).accountExtension;

/** What resources add to their generated screens, by resource name. Each loads with its screens. */
export const extensions: Readonly<Record<string, () => Promise<Extension>>> = {
  doctor: accounts,
  admin: accounts,
  operationLog: async () =>
    (await import('../features/system/web/logExtensions')).operationLogExtension,
  loginLog: async () => (await import('../features/system/web/logExtensions')).loginLogExtension,
  message: async () => (await import('../features/messages/web/messageExtension')).messageExtension,
  model: async () => (await import('../features/visits/web/models/extension')).modelExtension,
  modelType: async () =>
    (await import('../features/visits/web/types/extension')).modelTypeExtension,
  notice: async () => (await import('../features/notices/web/extension')).noticeExtension,
  pathogen: async () =>
    (await import('../features/visits/web/types/pathogenExtension')).pathogenExtension,
  pushTemplate: async () =>
    (await import('../features/messages/web/templateExtension')).templateExtension,
  quota: async () => (await import('../features/statistics/web/quotaExtension')).quotaExtension,
  warning: async () => (await import('../features/warnings/web/extensions')).warningExtension,
  warningRule: async () => (await import('../features/warnings/web/extensions')).ruleExtension,
};

import type { Extension } from '../views/extension';

const accounts = async (): Promise<Extension> =>
  (await import('./accounts/extension')).accountExtension;

/** What resources add to their generated screens, by resource name. Each loads with its screens. */
export const extensions: Readonly<Record<string, () => Promise<Extension>>> = {
  doctor: accounts,
  admin: accounts,
};

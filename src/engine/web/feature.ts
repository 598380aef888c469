import { createContext, type ComponentType } from 'react';
import type { Label } from '@/config';
import type { Screen } from '../core/paths';
import type { Extension } from './extension';
import type { Page } from './page';
import type { Overlay } from './widgets/Boundary';
import type { SelectorProps } from './widgets/RemoteSelect';

/** Imports a hand-built screen, so that it costs nothing until it is opened. */
export type ScreenLoader = () => Promise<{ readonly default: ComponentType }>;

export interface FeaturePage extends Page {
  readonly load: ScreenLoader;
  /** The resource whose menu entry it follows. Without one it comes last, or first if pinned. */
  readonly after?: string;
}

/** A hand-built screen in a generated one's place, and what differs in its page. Null is no page. */
type ReplacedScreen = (Partial<Omit<Page, 'name' | 'path'>> & { load: ScreenLoader }) | null;

/** By resource name: picks a row wherever one is referred to, in place of searching the server. */
export type Selectors = Readonly<Record<string, ComponentType<SelectorProps>>>;

export interface UserMenuItem {
  readonly label: Label;
  readonly icon: ComponentType;
  /** Made with `lazy`. */
  /** The name under which the overlay keeps its draft. It opens by itself when one is restored. */
  readonly draft?: string;
  readonly overlay: Overlay;
}

/** What a feature adds to the admin. `layout/features.ts` lists them all. */
export interface WebFeature {
  readonly pages?: readonly FeaturePage[];
  /** By resource name: `{ article: { edit: { load } } }` replaces the article's edit screen. */
  readonly screens?: Readonly<Record<string, Partial<Record<Screen, ReplacedScreen>>>>;
  /**
   * By the name of a resource, for all its screens, or of a feature's page. Each is fetched with
   * the screen, which reads those of all features as one through `useExtension`.
   */
  readonly extensions?: Readonly<Record<string, () => Promise<Extension>>>;
  readonly selectors?: Selectors;
  /** By place among the title bar's own buttons. */
  readonly titleBar?: Partial<Record<'beforeSearch' | 'afterSearch' | 'beforeUser', ComponentType>>;
  readonly userMenu?: readonly UserMenuItem[];
  /** Runs once, when a user's session is ready and before the admin is drawn. */
  readonly onStart?: (userId: number) => void;
}

export const SelectorsContext = createContext<Selectors>({});

import type { ComponentType } from 'react';
import { pathTo, type Screen } from '../../engine/core/paths';
import type { Resource } from '../../engine/core/resource';
import type { ScreenLoader } from '../../engine/web/feature';
import type { Page } from '../../engine/web/page';
import { extendedScreen, generatedScreen } from '../../engine/web/screens';
import { pageTitle } from '../../engine/web/wording';
import { resources } from '../../resources';
import { features } from '../features';

export interface RoutedPage extends Page {
  readonly component: ComponentType;
}

const ACTIONS = { list: 'read', create: 'create', edit: 'update', show: 'read' } as const;

function extended(name: string, screen: ComponentType | { load: ScreenLoader }): ComponentType {
  return extendedScreen(
    screen,
    features.flatMap(({ extensions }) => extensions?.[name] ?? []),
  );
}

function resourcePages(resource: Resource): RoutedPage[] {
  const { name, menu } = resource;
  const screens: Screen[] =
    resource.pages === 'dialog' ? ['list'] : ['list', 'create', 'edit', 'show'];
  return screens.flatMap((screen) => {
    const replaced = features
      .map((feature) => feature.screens?.[name]?.[screen])
      .findLast((found) => found !== undefined);
    return replaced === null
      ? []
      : {
          name: screen === 'list' ? name : `${name}-${screen}`,
          path: pathTo(resource, screen),
          label: screen === 'list' ? menu.label : pageTitle(resource, screen),
          icon: menu.icon,
          tag: menu.tag,
          right: { resource, action: ACTIONS[screen] },
          hidden: screen !== 'list' || menu.hidden,
          ...replaced,
          component: extended(name, replaced ?? generatedScreen(resource, screen)),
        };
  });
}

const featurePages = features
  .flatMap((feature) => feature.pages ?? [])
  .map((page) => ({ ...page, component: extended(page.name, page) }));

/** The route table, in menu order. A section stands where its first page does. */
export const pages: readonly RoutedPage[] = [
  ...featurePages.filter(({ after, pinned }) => !after && pinned),
  ...resources.all.flatMap((resource) => [
    ...resourcePages(resource),
    ...featurePages.filter(({ after }) => after === resource.name),
  ]),
  ...featurePages.filter(({ after, pinned }) => !after && !pinned),
];

import { lazy, type ComponentType } from 'react';
import { pathTo, type Pages } from '../../engine/core/paths';
import type { Resource } from '../../engine/core/resource';
import type { Page } from '../../engine/web/page';
import { screenOf } from '../../engine/web/screens';
import { pageTitle } from '../../engine/web/wording';
import { extensions } from '../extensions';

type Screen = keyof Pages | 'list';

/** Hand-built screens that take the place of generated ones. */
export type ScreenOverrides = Partial<Record<Screen, ComponentType>>;

const ACTIONS = { list: 'read', create: 'create', edit: 'update', show: 'read' } as const;

function generated(resource: Resource, screen: Screen): ComponentType {
  const extension = extensions[resource.name];
  return extension
    ? lazy(async () => ({ default: screenOf(resource, screen, await extension()) }))
    : screenOf(resource, screen);
}

/** A manifest's entries in the route table. */
export function resourcePages(resource: Resource, overrides: ScreenOverrides = {}): Page[] {
  const screens: Screen[] =
    resource.pages === 'dialog' ? ['list'] : ['list', 'create', 'edit', 'show'];
  return screens.map((screen) => ({
    name: screen === 'list' ? resource.name : `${resource.name}-${screen}`,
    path: pathTo(resource, screen),
    label: screen === 'list' ? resource.menu.label : pageTitle(resource, screen),
    icon: resource.menu.icon,
    tag: resource.menu.tag,
    right: { resource, action: ACTIONS[screen] },
    hidden: screen !== 'list' || resource.menu.hidden,
    component: overrides[screen] ?? generated(resource, screen),
  }));
}

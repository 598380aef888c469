// Each manifest as a react-admin <Resource>. react-admin's paths are fixed (`doctor/7`) and the
// specification's differ (`/org/doctor/edit/7`), so this file translates both ways.
import { useMemo, type ReactNode } from 'react';
import {
  Resource as AdminResource,
  ResourceDefinitionContext,
  useCreatePath,
  useResourceDefinitionContext,
  type ResourceProps,
} from 'react-admin';
import { parsePath, Route, Routes, type Path } from 'react-router';
import { inLanguage } from '@/config';
import { filledPath, pathTo, type Screen } from '@/engine/core/paths';
import type { Resource, Values } from '@/engine/core/resource';
import { useSettings } from '@/engine/web/browser/settings';
import { resources } from '@/resources';
import { resourcePage, type PageMatch } from './table';

/** Keeps react-admin's paths clear of routes such as `/coupon` and of API paths such as `/doctor`. */
export const BASENAME = '/resources';

function resourceProps(resource: Resource): ResourceProps {
  return {
    name: resource.name,
    list: resourcePage(resource, 'list')?.component,
    create: resourcePage(resource, 'create')?.component,
    edit: resourcePage(resource, 'edit')?.component,
    show: resourcePage(resource, 'show')?.component,
    recordRepresentation: 'displayName',
  };
}

/**
 * Tells react-admin of every resource at once. Its `<Admin>` would register them one render late,
 * and shows one page at a time where the tabs keep several mounted.
 */
export function ResourceDefinitions({ children }: { readonly children: ReactNode }): ReactNode {
  const { language } = useSettings();
  const registry = useResourceDefinitionContext();
  const value = useMemo(() => {
    const definitions = resources.all.map((resource) => {
      const options = { label: inLanguage(resource.label, language), manifest: resource };
      const definition = AdminResource.registerResource({ ...resourceProps(resource), options });
      return [resource.name, definition] as const;
    });
    return { ...registry, definitions: Object.fromEntries(definitions) };
  }, [registry, language]);
  return <ResourceDefinitionContext value={value}>{children}</ResourceDefinitionContext>;
}

/** Shows a page. A resource's is picked by its `<Resource>`, which is given react-admin's path for it. */
export function PageContent({ page, params }: PageMatch): ReactNode {
  const createPath = useCreatePath();
  // The id only selects the route here. The screen reads the real one, and reports a bad one.
  const id = Number(params.id) || 0;
  return useMemo(() => {
    if (!page.view) {
      return <page.component />;
    }
    const { resource, screen } = page.view;
    return (
      <Routes location={createPath({ resource: resource.name, type: screen, id })}>
        <Route
          path={`${BASENAME}/${resource.name}/*`}
          element={<AdminResource {...resourceProps(resource)} />}
        />
      </Routes>
    );
  }, [page, id, createPath]);
}

/** What one of react-admin's paths asks for. */
export interface ResourceRequest {
  readonly resource: Resource;
  readonly screen: Screen;
  readonly id?: number;
}

const ADMIN_PATH = new RegExp(`^${BASENAME}/(\\w+)(?:/(create)|/(\\d+)(/show)?)?/?$`);

export function resourceRequest(pathname: string): ResourceRequest | undefined {
  const [, name, create, id, show] = ADMIN_PATH.exec(pathname) ?? [];
  const resource = resources.all.find((one) => one.name === name);
  if (!resource) {
    return undefined;
  }
  return id
    ? { resource, screen: show ? 'show' : 'edit', id: Number(id) }
    : { resource, screen: create ? 'create' : 'list' };
}

/**
 * Turns one of react-admin's paths into the specification's, and leaves any other alone. The route's
 * parameters come from the query or `row`. An edit or show path that lacks one is left alone too,
 * for the route guard to fetch the row.
 */
export function specifiedPath(path: Path, row?: Values): Path {
  const request = resourceRequest(path.pathname);
  if (!request) {
    // `useRedirect` also puts the basename before a path that a function gives it.
    return { ...path, pathname: path.pathname.replace(new RegExp(`^${BASENAME}/+`), '/') };
  }
  const { resource, screen, id } = request;
  const values = { ...Object.fromEntries(new URLSearchParams(path.search)), ...row, id };
  const page = resourcePage(resource, screen);
  if (page && filledPath(page.path, values)) {
    return { ...path, ...parsePath(pathTo(resource, screen, values)) };
  }
  // There is no such form, or it starts from a choice that the list offers.
  return page && id !== undefined && !row ? path : { ...path, pathname: resource.route };
}

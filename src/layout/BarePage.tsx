import { reactRouterProvider, RouterProviderContext, type RouterProvider } from 'ra-core';
import { Suspense, useState, type ReactNode } from 'react';
import { Boundary } from '../engine/web/widgets/Boundary';
import { Failure } from './Failure';
import { Pending } from './Pending';
import type { Place } from './routes/table';

/** A page outside the frame. It has no tab, so it cannot call `useTab`. */
export function BarePage({ place: { page, params } }: { readonly place: Place }): ReactNode {
  const [router] = useState(() => ({
    ...reactRouterProvider,
    useParams: (() => params) as RouterProvider['useParams'],
  }));
  return (
    <RouterProviderContext value={router}>
      <Boundary fallback={<Failure />}>
        <Suspense fallback={<Pending />}>
          <page.component />
        </Suspense>
      </Boundary>
    </RouterProviderContext>
  );
}

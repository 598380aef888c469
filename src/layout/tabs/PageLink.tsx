import type { ComponentProps, ReactNode } from 'react';
import { Link, parsePath } from 'react-router';
import { resumed } from './actions';
import { useTabs } from './store';

/** A link to a page's tab as it was left, unless the link brings filters of its own. */
export function PageLink({
  to,
  ...props
}: ComponentProps<typeof Link> & { to: string }): ReactNode {
  // The address changes whenever the tab's filters do.
  useTabs();
  return <Link to={resumed(parsePath(to))} {...props} />;
}

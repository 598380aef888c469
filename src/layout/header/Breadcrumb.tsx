import Link from '@mui/material/Link';
import { styled } from '@mui/material/styles';
import type { ReactNode } from 'react';
import { useSession } from '../../authProvider/session';
import { useSay } from '../../engine/web/i18n/say';
import type { Page } from '../../engine/web/page';
import { trailOf } from '../routes/menu';
import { pages } from '../routes/table';
import { PageLink } from '../tabs/PageLink';

const Trail = styled('nav')(({ theme: { palette, breakpoints } }) => ({
  flex: 1,
  minWidth: 0,
  color: palette.text.secondary,
  ol: { display: 'flex', listStyle: 'none', margin: '0 0 0 6px', padding: 0 },
  li: { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' },
  'li:not(:last-child)': {
    '&::after': { content: '"/" / ""', marginInline: 9, opacity: 0.5 },
    [breakpoints.down('sm')]: { display: 'none' },
  },
  '[aria-current]': { color: palette.text.primary },
}));

export function Breadcrumb({ page }: { readonly page: Page | undefined }): ReactNode {
  const say = useSay();
  const { viewer } = useSession();
  const steps = new Set([...pages.slice(0, 1), ...(page ? trailOf(viewer, page) : [])]);
  return (
    <Trail aria-label={say(['当前位置', 'Breadcrumb'])}>
      <ol>
        {[...steps].map((step, depth) => (
          <li key={depth} aria-current={step === page ? 'page' : undefined}>
            {step !== page && 'name' in step ? (
              <Link component={PageLink} to={step.path} color="inherit">
                {say(step.label)}
              </Link>
            ) : (
              say(step.label)
            )}
          </li>
        ))}
      </ol>
    </Trail>
  );
}

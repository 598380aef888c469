import MenuOpen from '@mui/icons-material/MenuOpen';
import Link from '@mui/material/Link';
import { styled } from '@mui/material/styles';
import type { ReactNode } from 'react';
import { useSession } from '../../authProvider/session';
import type { WebFeature } from '../../engine/web/feature';
import { useSay } from '../../engine/web/i18n/say';
import type { Page } from '../../engine/web/page';
import { BarButton, HEADER_HEIGHT } from '../../engine/web/widgets/ToolButton';
import { features } from '../features';
import { breadcrumbTrail } from '../routes/menu';
import { pages } from '../routes/table';
import type { SidebarState } from '../sidebar/Sidebar';
import { PageLink } from '../tabs/actions';
import { FullscreenButton, LanguageButton, SearchButton, SizeButton } from './buttons';
import { UserMenu } from './UserMenu';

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

function Breadcrumb({ page }: { readonly page: Page | undefined }): ReactNode {
  const say = useSay();
  const { viewer } = useSession();
  const steps = new Set([...pages.slice(0, 1), ...(page ? breadcrumbTrail(viewer, page) : [])]);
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

const Bar = styled('header')(({ theme: { palette } }) => ({
  display: 'flex',
  alignItems: 'center',
  flex: 'none',
  gap: 2,
  height: HEADER_HEIGHT,
  paddingInline: 8,
  backgroundColor: palette.background.paper,
  borderBottom: `1px solid ${palette.divider}`,
}));

function featureItems(place: keyof NonNullable<WebFeature['titleBar']>): ReactNode {
  return features
    .flatMap(({ titleBar }) => titleBar?.[place] ?? [])
    .map((Item, index) => <Item key={index} />);
}

interface Props {
  readonly sidebar: SidebarState;
  readonly page: Page | undefined;
}

export function Header({ sidebar: { mobile, open, setOpen }, page }: Props): ReactNode {
  return (
    <Bar>
      <BarButton
        label={open ? ['收起菜单', 'Collapse the menu'] : ['展开菜单', 'Expand the menu']}
        onClick={() => setOpen(!open)}
      >
        <MenuOpen sx={{ scale: open ? '1' : '-1 1' }} />
      </BarButton>
      <Breadcrumb page={page} />
      {featureItems('beforeSearch')}
      <SearchButton />
      {featureItems('afterSearch')}
      <SizeButton />
      <LanguageButton />
      {!mobile && <FullscreenButton />}
      {featureItems('beforeUser')}
      <UserMenu />
    </Bar>
  );
}

import ChevronRight from '@mui/icons-material/ChevronRight';
import Skeleton from '@mui/material/Skeleton';
import { lighten, styled } from '@mui/material/styles';
import Typography from '@mui/material/Typography';
import { useGetList } from 'ra-core';
import type { ReactNode } from 'react';
import type { Label } from '../../config/label';
import { useSay } from '../../i18n/say';
import { PageIcon } from '../../layout/PageIcon';
import { PageLink } from '../../layout/PageLink';
import type { Resource } from '../../manifest/resource';

const Card = styled(PageLink)(({ theme: { palette, transitions, breakpoints } }) => ({
  display: 'flex',
  alignItems: 'center',
  gap: 14,
  padding: 20,
  borderRadius: 8,
  color: 'inherit',
  backgroundColor: palette.background.paper,
  textDecoration: 'none',
  transition: transitions.create('box-shadow'),
  '&:hover': { boxShadow: `0 0 0 1px ${palette.primary.light}, 0 4px 14px rgb(16 24 40 / 8%)` },
  '.picture': {
    boxSizing: 'content-box',
    padding: 11,
    borderRadius: 10,
    fontSize: 24,
    color: palette.primary.main,
    backgroundColor: lighten(palette.primary.light, 0.9),
  },
  '.onward': { marginLeft: 'auto', color: palette.grey[500] },
  [breakpoints.down('sm')]: { gap: 10, padding: 14, '.onward': { display: 'none' } },
}));

function plural([zh, en]: Label): Label {
  return [zh, `${en.replace(/s$/, 'se').replace(/(?<![aeou])y$/, 'ie')}s`];
}

/** How many rows of a resource the user can see, as a link to their list. */
export function CountCard({ resource }: { readonly resource: Resource }): ReactNode {
  const say = useSay();
  const { total, isPending } = useGetList(resource.name, { pagination: { page: 1, perPage: 1 } });
  return (
    <Card to={resource.route}>
      <PageIcon icon={resource.menu.icon} className="picture" />
      <div>
        <Typography color="textSecondary">{say(plural(resource.label))}</Typography>
        <Typography component="p" variant="h4" sx={{ lineHeight: 1.2 }}>
          {isPending ? <Skeleton width={48} /> : (total?.toLocaleString('en') ?? '—')}
        </Typography>
      </div>
      <ChevronRight className="onward" />
    </Card>
  );
}

import ButtonBase from '@mui/material/ButtonBase';
import { lighten, styled } from '@mui/material/styles';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useSay } from '../../../engine/web/i18n/say';
import { PageIcon } from '../../../engine/web/widgets/PageIcon';
import type { Home, HomeList } from '../calls';
import { LISTS, panelId } from './lists';

const Card = styled(ButtonBase)(({ theme: { palette, transitions, breakpoints } }) => ({
  containerType: 'inline-size',
  justifyContent: 'start',
  gap: 12,
  padding: 16,
  borderRadius: 8,
  textAlign: 'left',
  backgroundColor: palette.background.paper,
  transition: transitions.create('box-shadow'),
  '&:hover, &:focus-visible': { boxShadow: `0 0 0 1px ${palette.primary.light}` },
  svg: {
    boxSizing: 'content-box',
    padding: 9,
    borderRadius: 10,
    fontSize: 22,
    color: palette.primary.main,
    backgroundColor: lighten(palette.primary.light, 0.9),
    '@container (width < 120px)': { display: 'none' },
  },
  '&.alarming .figure': { color: palette.error.main },
  '&.alarming svg': {
    color: palette.error.main,
    backgroundColor: lighten(palette.error.main, 0.92),
  },
  [breakpoints.down('sm')]: { alignItems: 'end', padding: '10px 12px' },
}));

function goTo(name: HomeList): void {
  const panel = document.getElementById(panelId(name));
  panel?.scrollIntoView({ block: 'nearest' });
  panel?.focus();
}

/** A list's number, which leads to the list. */
export function Tile({ name, home }: { readonly name: HomeList; readonly home: Home }): ReactNode {
  const say = useSay();
  const { title, icon, alarming, tile } = LISTS[name];
  const { total = 0, sum = total } = home.lists[name] ?? {};
  const [label, figure] = tile?.({ total, sum }) ?? [title, sum.toLocaleString('en')];
  return (
    <Card className={alarming && total > 0 ? 'alarming' : undefined} onClick={() => goTo(name)}>
      <PageIcon icon={icon} />
      <span>
        <Typography
          component="span"
          variant="body2"
          color="textSecondary"
          sx={{ display: 'block' }}
        >
          {say(label)}
        </Typography>
        <Typography
          component="span"
          className="figure"
          variant="h4"
          sx={{ lineHeight: 1.2, whiteSpace: 'nowrap' }}
        >
          {figure}
        </Typography>
      </span>
    </Card>
  );
}

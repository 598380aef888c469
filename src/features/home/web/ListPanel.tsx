// Each of Home's lists appears twice: as a tile with its count, and as a panel with its rows.
import ChevronLeft from '@mui/icons-material/ChevronLeft';
import ChevronRight from '@mui/icons-material/ChevronRight';
import TaskAlt from '@mui/icons-material/TaskAlt';
import { ButtonBase, lighten, Paper, styled, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useSay } from '@/engine/web/i18n/say';
import { Hint } from '@/engine/web/widgets/marks';
import { PageIcon } from '@/engine/web/widgets/PageIcon';
import { ToolButton } from '@/engine/web/widgets/ToolButton';
import { HOME_PAGE_SIZE, type Home, type HomeList } from '../calls';
import { LISTS } from './lists';

export interface PagedHome {
  readonly home: Home;
  readonly turnTo: (list: HomeList, page: number) => void;
}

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

const panelId = (name: HomeList): string => `home-${name}`;

function focusPanel(name: HomeList): void {
  const panel = document.getElementById(panelId(name));
  panel?.scrollIntoView({ block: 'nearest' });
  panel?.focus();
}

/** Shows a list's count. A click scrolls to the list. */
export function Tile({ name, home }: { readonly name: HomeList; readonly home: Home }): ReactNode {
  const say = useSay();
  const { title, icon, alarming, tile } = LISTS[name];
  const { total = 0, sum = total } = home.lists[name] ?? {};
  const [label, figure] = tile?.({ total, sum }) ?? [title, sum.toLocaleString('en')];
  return (
    <Card
      className={alarming && total > 0 ? 'alarming' : undefined}
      onClick={() => focusPanel(name)}
    >
      <PageIcon icon={icon} />
      <span>
        <Hint component="span" sx={{ display: 'block' }}>
          {say(label)}
        </Hint>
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

export const Panel = styled(Paper)(({ theme: { palette, breakpoints } }) => ({
  padding: '0 20px 4px',
  scrollMargin: 12,
  '&:focus': { outline: `1px solid ${palette.primary.light}` },
  header: { display: 'flex', alignItems: 'center', minHeight: 48, h2: { marginRight: 'auto' } },
  ul: { margin: 0, padding: 0, listStyle: 'none' },
  'li, .empty': { borderTop: `1px solid ${palette.divider}` },
  '.empty': {
    display: 'flex',
    justifyContent: 'center',
    alignItems: 'center',
    gap: 8,
    padding: 24,
  },
  [breakpoints.down('sm')]: { paddingInline: 14 },
})) as typeof Paper;

interface PagerProps {
  readonly page: number;
  readonly total: number;
  readonly onTurn: (page: number) => void;
}

function Pager({ page, total, onTurn }: PagerProps): ReactNode {
  const pages = Math.ceil(total / HOME_PAGE_SIZE);
  return (
    pages > 1 && (
      <>
        <ToolButton
          label={['上一页', 'Previous page']}
          onClick={() => onTurn(page > 1 ? page - 1 : pages)}
        >
          <ChevronLeft />
        </ToolButton>
        <Hint>
          {page} / {pages}
        </Hint>
        <ToolButton
          label={['下一页', 'Next page']}
          edge="end"
          onClick={() => onTurn((page % pages) + 1)}
        >
          <ChevronRight />
        </ToolButton>
      </>
    )
  );
}

export function ListPanel<Name extends HomeList>({
  name,
  home,
  turnTo,
}: PagedHome & { readonly name: Name }): ReactNode {
  const say = useSay();
  const { title, empty, Line } = LISTS[name];
  const { list = [], total = 0, page = 1 } = home.lists[name] ?? {};
  return (
    <Panel component="section" id={panelId(name)} aria-label={say(title)} tabIndex={-1}>
      <header>
        <Typography component="h2" variant="h6">
          {say(title)}
        </Typography>
        <Pager page={page} total={total} onTurn={(wanted) => turnTo(name, wanted)} />
      </header>
      {total === 0 ? (
        <Typography className="empty" color="textSecondary">
          <TaskAlt color="disabled" fontSize="small" />
          {say(empty)}
        </Typography>
      ) : (
        <ul>
          {list.map((row) => (
            <Line key={row.id} row={row} day={home.day} />
          ))}
        </ul>
      )}
    </Panel>
  );
}

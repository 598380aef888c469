import ChevronLeft from '@mui/icons-material/ChevronLeft';
import ChevronRight from '@mui/icons-material/ChevronRight';
import TaskAlt from '@mui/icons-material/TaskAlt';
import Paper from '@mui/material/Paper';
import { styled } from '@mui/material/styles';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useSay } from '../../../engine/web/i18n/say';
import { ToolButton } from '../../../engine/web/widgets/ToolButton';
import { HOME_PAGE_SIZE, type HomeList } from '../calls';
import { LISTS, panelId } from './lists';
import type { Desk } from './useHome';

const Panel = styled(Paper)(({ theme: { palette, breakpoints } }) => ({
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
        <Typography variant="body2" color="textSecondary">
          {page} / {pages}
        </Typography>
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
}: Desk & { readonly name: Name }): ReactNode {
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

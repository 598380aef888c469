// What a screen shows in place of its content, or above it: waiting, failure, no access, a notice.
import CloudOffOutlined from '@mui/icons-material/CloudOffOutlined';
import LockOutlined from '@mui/icons-material/LockOutlined';
import SearchOff from '@mui/icons-material/SearchOff';
import {
  Alert,
  Box,
  Button,
  Skeleton,
  Typography,
  type AlertProps,
  type SvgIcon,
} from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import {
  startTransition,
  useEffect,
  useEffectEvent,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { Code } from '../../core/wire';
import { ApiError } from '../api/ApiError';
import { inContact, isWorkingOffline } from '../api/contact';
import { useObserved } from '../browser/observable';
import { useSay } from '../i18n/say';
import type { OverlayProps } from './Boundary';
import { Hint } from './marks';

interface PlaceholderProps {
  readonly icon: typeof SvgIcon;
  readonly title: string;
  readonly detail?: string;
  /** Buttons that offer a next step. */
  readonly children?: ReactNode;
}

/** Stands where content would be, and says why there is none. */
export function Placeholder({
  icon: Icon,
  title,
  detail,
  children,
}: PlaceholderProps): ReactElement {
  return (
    <Box
      role="status"
      sx={{ display: 'grid', justifyItems: 'center', gap: 1, px: 2, py: 7, textAlign: 'center' }}
    >
      <Box sx={{ display: 'flex', p: 2, mb: 0.5, borderRadius: '50%', bgcolor: 'action.hover' }}>
        <Icon color="disabled" sx={{ fontSize: 40 }} />
      </Box>
      <Typography sx={{ fontWeight: 600 }}>{title}</Typography>
      {detail && <Hint>{detail}</Hint>}
      {children && <Box sx={{ display: 'flex', gap: 1, mt: 1 }}>{children}</Box>}
    </Box>
  );
}

/** Stands where content is about to be. */
export function LoadingLines(): ReactElement {
  const say = useSay();
  return (
    <Box role="status" aria-label={say(['加载中', 'Loading'])} sx={{ p: 2 }}>
      {['100%', '92%', '96%', '84%', '60%'].map((width) => (
        <Skeleton key={width} width={width} height={40} />
      ))}
    </Box>
  );
}

interface LoadFailureProps {
  readonly error: Error;
  readonly onRetry: () => void;
}

export function LoadFailure({ error, onRetry }: LoadFailureProps): ReactElement {
  const say = useSay();
  const [offline] = useState(isWorkingOffline);
  const isBack = useObserved(inContact) && offline;
  const retry = useEffectEvent(onRetry);
  useEffect(() => {
    if (isBack) {
      retry();
    }
  }, [isBack]);
  const isAway = offline && !isBack;
  return (
    <Placeholder
      icon={CloudOffOutlined}
      title={say(isAway ? ['需要联网', 'This needs the network'] : ['加载失败', 'Could not load'])}
      detail={
        isAway
          ? say([
              '联网后会自动显示。本机保存的检查仍可从首页打开。',
              'It will show when there is one. Kept visits still open from Home.',
            ])
          : error.message
      }
    >
      <Button variant="outlined" onClick={onRetry}>
        {say(['重试', 'Try again'])}
      </Button>
    </Placeholder>
  );
}

/** Stands in for an answer that is on its way, or has failed. */
export function Awaited({ query }: { readonly query: UseQueryResult }): ReactElement {
  return query.error ? (
    <LoadFailure error={query.error} onRetry={() => void query.refetch()} />
  ) : (
    <LoadingLines />
  );
}

export function NotPermitted(): ReactElement {
  const say = useSay();
  return <Placeholder icon={LockOutlined} title={say(['无访问权限', 'No access'])} />;
}

export function RowNotFound({ onClose }: OverlayProps): ReactElement {
  const say = useSay();
  return (
    <Placeholder
      icon={SearchOff}
      title={say(['找不到这条记录', 'Record not found'])}
      detail={say([
        '它可能已被删除，或不在您的管理范围内。',
        'It may have been deleted, or lie outside your scope.',
      ])}
    >
      <Button variant="outlined" onClick={onClose}>
        {say(['返回列表', 'Back to the list'])}
      </Button>
    </Placeholder>
  );
}

interface RowAbsentProps extends OverlayProps {
  readonly error: unknown;
  readonly onRetry: () => void;
}

/** Stands in for a row that is loading, is not there, or could not be read. */
export function RowAbsent({ error, onRetry, onClose }: RowAbsentProps): ReactElement {
  if (error instanceof ApiError && error.status === Code.notFound) {
    return <RowNotFound onClose={onClose} />;
  }
  return error instanceof Error ? (
    <LoadFailure error={error} onRetry={onRetry} />
  ) : (
    <LoadingLines />
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** A message above a form or table. It scrolls into view, as the button pressed may be far below. */
export function Notice(props: AlertProps): ReactElement {
  return (
    <Alert
      ref={reveal}
      sx={{ mb: 2, scrollMargin: 80, '& .MuiAlert-message': { flex: 1 } }}
      {...props}
    />
  );
}

/**
 * Draws its children a moment after what is around them, so that they never delay it. With
 * `useDeferredValue`, one of these inside another would be drawn in the same step.
 */
export function Deferred({ children }: { readonly children: ReactNode }): ReactNode {
  const [due, setDue] = useState(false);
  useEffect(() => startTransition(() => setDue(true)), []);
  return due && children;
}

/** For the frame's parts: they wait until a page, which may itself be deferred, has been drawn. */
export function AfterPage({ children }: { readonly children: ReactNode }): ReactElement {
  return (
    <Deferred>
      <Deferred>{children}</Deferred>
    </Deferred>
  );
}

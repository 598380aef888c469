import SearchOff from '@mui/icons-material/SearchOff';
import Button from '@mui/material/Button';
import type { ReactElement } from 'react';
import { Code } from '../core/wire/answer';
import { ApiError } from './api/ApiError';
import { useSay } from './i18n/say';
import { LoadFailure } from './LoadFailure';
import { LoadingLines, Placeholder } from './widgets/Placeholder';

interface Closable {
  readonly onClose: () => void;
}

export function RowNotFound({ onClose }: Closable): ReactElement {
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

interface RowAbsentProps extends Closable {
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

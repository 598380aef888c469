import { useState, type ReactElement } from 'react';
import { useGetOne, useParams } from 'react-admin';
import { isDate } from '../../core/formats';
import { isId } from '../../core/parse';
import { SEED } from '../../core/paths';
import type { Resource, Row, Values } from '../../core/resource';
import { childOf, copyOf, onDay } from '../../core/seeds';
import { useViewer } from '../api/providers';
import { ROW_QUERY } from '../detail/panel';
import { useSay } from '../i18n/say';
import { useRestored } from '../keptWork';
import { Notice, RowAbsent } from '../widgets/Placeholder';
import { draftName } from './draft';

interface Seed {
  readonly kept?: Values;
  readonly notice?: ReactElement;
}

interface SeededProps {
  readonly resource: Resource;
  readonly onClose: () => void;
  readonly children: (seed: Seed) => ReactElement;
}

/**
 * Gives a new row's form what its address says to start from. react-admin's CloneButton would put
 * the whole row in the address, which proxies log, and as the list has it, masked.
 */
export function Seeded({ resource, onClose, children }: SeededProps): ReactElement {
  const say = useSay();
  const viewer = useViewer();
  const [kind, subject = ''] = useParams<{ [SEED]?: string }>()[SEED]?.split('_') ?? [];
  const id = Number(subject);
  // A draft from the last session holds all that it started from, though that row may have gone.
  const isResumed = useRestored(draftName(resource)) !== undefined;
  const isDeclared = kind === 'copy' ? resource.copy : kind === 'parent' && resource.list.tree;
  const needsRow = Boolean(isDeclared) && isId(id) && !isResumed;
  // Read once: following a refetch would wipe what was typed.
  const [source, setSource] = useState<Row>();
  const { data, error, isFetching, refetch } = useGetOne<Row>(
    resource.name,
    { id },
    { ...ROW_QUERY, enabled: needsRow && !source },
  );
  if (!needsRow) {
    return children(kind === 'day' && isDate(subject) ? { kept: onDay(resource, subject) } : {});
  }
  if (!source) {
    if (data && !isFetching && !error) {
      setSource(data);
    }
    return <RowAbsent error={error} onRetry={() => void refetch()} onClose={onClose} />;
  }
  if (kind === 'parent') {
    return children({ kept: childOf(resource, source) });
  }
  const notice = (
    <Notice severity="info" role="note">
      {say([
        `内容复制自“${source.displayName}”。请核对并补全，保存后成为一条新记录。`,
        `Copied from “${source.displayName}”. Check and complete it, then save it as a new record.`,
      ])}
    </Notice>
  );
  return children({ kept: copyOf(resource, source, viewer), notice });
}

// Approving or rejecting one case. It is a bulk action on one row, since that checks the version seen.
import { Button } from '@mui/material';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import { CanAccess } from 'react-admin';
import type { Row } from '@/engine/core/resource';
import { useSay } from '@/engine/web/i18n/say';
import { useReopening } from '@/engine/web/list/useReopening';
import { caseResource } from '@/resources/case';

const BulkDialog = lazy(() => import('@/engine/web/bulk/BulkDialog'));

interface ReviewProps {
  readonly row: Row;
  readonly onReviewed?: () => void;
}

export function ReviewDialog(props: ReviewProps & { readonly onClose: () => void }): ReactElement {
  const { row, onReviewed, onClose } = props;
  return (
    <Suspense>
      <BulkDialog
        resource={caseResource}
        right="review"
        rows={[row]}
        onEnd={onReviewed}
        onClose={onClose}
      />
    </Suspense>
  );
}

/** Only those who may review see it. */
export function ReviewButton({ row, onReviewed }: ReviewProps): ReactElement {
  const say = useSay();
  // The case is copied at the click, so a refetch cannot swap in a version the reviewer never saw.
  const [seen, setSeen] = useState<Row>();
  useReopening('review', caseResource, seen && { dialog: 'review', rows: [seen] }, ({ rows }) =>
    setSeen(rows[0]),
  );
  return (
    <CanAccess resource={caseResource.name} action="review">
      <Button variant="contained" onClick={() => setSeen(row)}>
        {say(['审核', 'Review'])}
      </Button>
      {seen && (
        <ReviewDialog row={seen} onReviewed={onReviewed} onClose={() => setSeen(undefined)} />
      )}
    </CanAccess>
  );
}

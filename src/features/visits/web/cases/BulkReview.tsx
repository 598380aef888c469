import FactCheckOutlined from '@mui/icons-material/FactCheckOutlined';
import Button from '@mui/material/Button';
import { useListContext } from 'ra-core';
import { useState, type ReactElement } from 'react';
import { CanAccess } from 'react-admin';
import type { Row } from '../../../../engine/core/resource';
import { useSay } from '../../../../engine/web/i18n/say';
import { caseResource } from '../../../../resources/case';
import type { Case } from '../../calls';
import { ReviewDialog } from './ReviewDialog';

export function BulkReview({ selected }: { readonly selected: readonly Row[] }): ReactElement {
  const say = useSay();
  const { onUnselectItems } = useListContext();
  // Held from the click, so that a refetch cannot swap in versions that the reviewer never saw.
  const [cases, setCases] = useState<readonly Case[]>();
  return (
    <CanAccess resource={caseResource.name} action="review">
      <Button
        variant="contained"
        startIcon={<FactCheckOutlined />}
        disabled={selected.length === 0}
        onClick={() => setCases(selected as Case[])}
      >
        {say(['批量审核', 'Review selected'])}
        {selected.length > 0 && ` (${selected.length})`}
      </Button>
      {cases && (
        <ReviewDialog
          cases={cases}
          onReviewed={() => onUnselectItems()}
          onClose={() => setCases(undefined)}
        />
      )}
    </CanAccess>
  );
}

import Box from '@mui/material/Box';
import type { ReactElement } from 'react';
import { Form } from 'react-admin';
import type { Row, Values } from '../../core/resource';
import type { PanelProps } from '../panel';
import { PageFooter } from '../widgets/PageFooter';
import { startingValues, type Draft } from './draft';
import { FormFields } from './FormFields';
import { RefusalNotice } from './RefusalNotice';
import { StaleNotice } from './StaleNotice';
import { useSubmit } from './useSubmit';

interface RowFormProps extends Omit<PanelProps, 'resource'> {
  readonly draft: Draft;
  /** Changes carried over from an earlier version of the row. */
  readonly kept?: Values;
  /** Starts again from a newer version, keeping these changes. */
  readonly onRebase?: (latest: Row, kept: Values) => void;
  /** Shown above the fields. */
  readonly notice?: ReactElement;
  /** Something else tells the user of a success. */
  readonly quiet?: boolean;
}

/** The one form for creating and for editing. */
export function RowForm(props: RowFormProps): ReactElement {
  const { draft, kept, onRebase, notice, quiet, onCancel, onDone, onDirtyChange } = props;
  const { submit, busy, refusal, receipt } = useSubmit(draft, onDone, quiet);
  const stale = refusal?.body.stale;
  return (
    <>
      {/* Not `SimpleForm`, which stacks its inputs in one column. */}
      <Form
        record={startingValues(draft, kept)}
        onSubmit={submit}
        noValidate
        disableInvalidFormNotification
      >
        <Box sx={{ maxWidth: 1080, mx: 'auto', px: { xs: 2, sm: 3 }, pt: 3, pb: 1 }}>
          {!refusal && notice}
          {stale && draft.base && onRebase ? (
            <StaleNotice draft={draft} base={draft.base} stale={stale} onRebase={onRebase} />
          ) : (
            refusal && <RefusalNotice draft={draft} refusal={refusal} />
          )}
          <FormFields draft={draft} onDirtyChange={onDirtyChange} />
        </Box>
        <PageFooter onCancel={onCancel} confirm={{ busy }} />
      </Form>
      {receipt}
    </>
  );
}

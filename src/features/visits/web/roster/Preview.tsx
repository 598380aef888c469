import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import type { ReactElement } from 'react';
import { useSay } from '../../../../engine/web/i18n/say';
import type { Reading } from '../../../../engine/web/import/useImportSteps';
import type { RosterResult } from '../../calls';
import { Children } from './Children';
import { Headers } from './Headers';
import { Problems } from './Problems';
import { Summary } from './Summary';
import type { Upload } from './useRoster';

interface PreviewProps {
  readonly reading: Reading<Upload, RosterResult>;
  readonly busy: boolean;
  readonly onChange: (upload: Upload) => void;
}

/** What importing the file would do, and the decisions that change it. */
export function Preview({
  reading: { upload, result },
  busy,
  onChange,
}: PreviewProps): ReactElement {
  const say = useSay();
  const waived = upload.withoutIdCard;
  return (
    <>
      <Summary result={result} />
      <Headers
        headers={result.headers}
        mapping={upload.mapping}
        disabled={busy}
        onChange={(mapping) => onChange({ ...upload, mapping })}
      />
      {waived.length > 0 && (
        <Alert
          role="note"
          severity="info"
          action={
            <Button
              color="inherit"
              size="small"
              disabled={busy}
              onClick={() => onChange({ ...upload, withoutIdCard: [] })}
            >
              {say(['恢复', 'Take back'])}
            </Button>
          }
        >
          {say([
            `${waived.length} 名儿童将不带身份证号导入，以后可在个案中补填。`,
            `Children to be imported without an ID number: ${waived.length}. It can be added to their cases later.`,
          ])}
        </Alert>
      )}
      <Problems
        problems={result.problems}
        disabled={busy}
        onWaive={(places) => onChange({ ...upload, withoutIdCard: [...waived, ...places] })}
      />
      <Children result={result} />
    </>
  );
}

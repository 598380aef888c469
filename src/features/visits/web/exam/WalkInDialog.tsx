import { Alert, Box } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call } from '@/dataProvider/client';
import { validate } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { NO_ANSWER, type ApiError } from '@/engine/web/api/ApiError';
import { useSaveOnce } from '@/engine/web/form/useSaveOnce';
import { useSay } from '@/engine/web/i18n/say';
import { useKeptState } from '@/engine/web/keptWork';
import { caseResource, childFields } from '@/resources/case';
import { VISIT_CALLS, withId, type Case, type Settlement, type Sheet } from '../../calls';
import { ProblemList } from '../charting/inputs';
import { askedIn, ChildQuestion, questionTitle } from '../roster/ChildQuestion';
import { ChildInputs } from './ChildInputs';
import { SheetDialog } from './dialogs';

interface WalkInDialogProps {
  readonly sheet: Sheet;
  /** A child of the class that the newcomer most likely joins. */
  readonly classmate: Case | undefined;
  /** The dialog stays busy until this resolves. */
  readonly onAdded: (row: Case) => Promise<void>;
  readonly onClose: () => void;
}

/** Not queued: only the server knows whether the child has been examined elsewhere this year. */
export function WalkInDialog({ sheet, classmate, onAdded, onClose }: WalkInDialogProps): ReactNode {
  const say = useSay();
  const [child, setChild] = useKeptState<Values>('walk-in', {
    grade: classmate?.grade,
    className: classmate?.className,
  });
  const [tried, setTried] = useState(false);
  const { values, problems } = validate(childFields, child);
  const once = useSaveOnce('walk-in', caseResource);
  const { mutate, isPending, error, variables, reset } = useMutation<
    Case,
    ApiError,
    Settlement | undefined
  >({
    mutationFn: (match) =>
      once.save(values, (requestId) =>
        call<Case>('POST', withId(VISIT_CALLS.enrol, sheet.model.id), {
          body: { ...values, match, requestId },
          quiet: true,
        }),
      ) as Promise<Case>,
    onSuccess: onAdded,
  });
  const asked = error && askedIn(error);
  const change = (changes: Values): void => {
    setChild({ ...child, ...changes });
    // The question was about what had been typed.
    if (asked) {
      reset();
    }
  };
  const submit = (): void => {
    setTried(true);
    if (Object.keys(problems).length === 0) {
      mutate(undefined);
    }
  };
  return (
    <SheetDialog
      title={['现场添加儿童', 'Add a walk-in child']}
      action={['添加', 'Add']}
      disabled={isPending || Boolean(asked)}
      onSubmit={submit}
      onClose={onClose}
    >
      <ChildInputs child={child} schoolType={sheet.schoolType} onChange={change} />
      <ProblemList problems={tried ? problems : {}} />
      {asked && (
        <Alert severity="warning" icon={false} sx={{ '& > div': { flex: 1 } }}>
          <Box sx={{ mb: 1 }}>{say(questionTitle(asked.question))}</Box>
          <ChildQuestion
            {...asked}
            modelId={sheet.model.id}
            schoolType={sheet.schoolType}
            child={values}
            answer={asked.question.kind === 'transfer' ? variables : undefined}
            onAnswer={(match) => mutate(match)}
          />
        </Alert>
      )}
      {error && !asked && (
        <Alert severity="error">
          {error.status === NO_ANSWER
            ? say([
                '添加儿童需要联网，以核对是否已在别处登记。请联网后再试；名单上的儿童可以照常检查。',
                'Adding a child needs the network, to check that they are not enrolled elsewhere. Try again when it is back; children on the roster can be examined meanwhile.',
              ])
            : error.message}
        </Alert>
      )}
    </SheetDialog>
  );
}

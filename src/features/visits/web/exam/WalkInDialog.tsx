import { useState, type ReactNode } from 'react';
import type { Label, SchoolType } from '@/config';
import { identityFaults } from '@/dental/exam';
import { validate } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { useKeptState } from '@/engine/web/keptWork';
import { childFields } from '@/resources/case';
import type { Case } from '../../calls';
import { ProblemList } from '../charting/inputs';
import type { Changes } from '../queue/saves';
import { ChildInputs } from './ChildInputs';
import { SheetDialog } from './dialogs';
import { QueueNotice } from './saveAlerts';

interface WalkInDialogProps {
  readonly title: Label;
  readonly action: Label;
  /** Names what is typed, if the session ends. */
  readonly keptAs: string;
  readonly initial: Values;
  readonly schoolType: SchoolType | null;
  /** Rejects if the browser cannot keep the child. */
  readonly onSubmit: (details: Changes) => Promise<void>;
  readonly onClose: () => void;
}

/** Asks for the details of a child to enrol. They meet the matcher when they are sent. */
export function WalkInDialog(props: WalkInDialogProps): ReactNode {
  const { title, action, keptAs, initial, schoolType, onSubmit, onClose } = props;
  const [child, setChild] = useKeptState(keptAs, initial);
  const [stage, setStage] = useState<'typing' | 'tried' | 'storing' | 'failed'>('typing');
  const { values, problems: typed } = validate(childFields, child);
  const isValid = Object.keys(typed).length === 0;
  const problems = isValid ? Object.fromEntries(identityFaults(values as Case)) : typed;
  const submit = (): void => {
    const isSound = Object.keys(problems).length === 0;
    setStage(isSound ? 'storing' : 'tried');
    if (isSound) {
      onSubmit(values).then(onClose, () => setStage('failed'));
    }
  };
  return (
    <SheetDialog
      title={title}
      action={action}
      disabled={stage === 'storing'}
      onSubmit={submit}
      onClose={onClose}
    >
      <ChildInputs
        child={child}
        schoolType={schoolType}
        onChange={(changes) => setChild({ ...child, ...changes })}
      />
      <ProblemList problems={stage === 'typing' ? {} : problems} />
      {stage === 'failed' && <QueueNotice storageFailed />}
    </SheetDialog>
  );
}

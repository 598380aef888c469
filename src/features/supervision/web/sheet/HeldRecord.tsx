import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { eachSide, teethAmong, type Side } from '@/dental/mergeCharts';
import { mergeReexaminations } from '@/dental/reexamination';
import { Clashes, enqueue, HeldSave, type Choices, type Clash } from '@/features/visits/web';
import type { Reexamination } from '../../calls';
import type { SheetEntry } from './useReexamination';
import { recordOf } from './useRecords';

interface Props {
  readonly entry: SheetEntry;
  /** Given the record that is to replace the server's. */
  readonly onSave: (values: Reexamination) => void;
}

/** Why a child's record was refused. If another device has charted them too, a choice for each tooth. */
export function HeldRecord({ entry: { row, calls, values }, onSave }: Props): ReactNode {
  const held = calls.find(({ hold }) => hold);
  if (!held) {
    return null;
  }
  const sides = { base: recordOf(held.call.body.over ?? {}), mine: values, theirs: recordOf(row) };
  const keyFor = (numbers: number[]): string => ['teeth', ...numbers].join('.');
  const clashes: Clash[] = [];
  const joined = mergeReexaminations(sides, (numbers): Side => {
    const places = eachSide(sides, ({ teeth }) => ({ teeth: teethAmong(teeth ?? {}, numbers) }));
    clashes.push({ key: keyFor(numbers), ...places });
    return 'mine';
  });
  const saveAs = (choices: Choices): void =>
    onSave(mergeReexaminations(sides, (numbers) => choices[keyFor(numbers)] ?? 'mine'));
  return clashes.length > 0 ? (
    <Alert severity="error" className="exam-held">
      <Clashes clashes={clashes} doctors={[]} onSave={saveAs} />
    </Alert>
  ) : (
    <HeldSave
      saves={[]}
      doctors={[]}
      reason={<b>{held.hold?.message}</b>}
      onSave={() => onSave(joined)}
      onDiscard={() => void enqueue([], calls)}
    />
  );
}

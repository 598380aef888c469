import type { ReactNode } from 'react';
import { findChoice, type Tone } from '../../../../config/enumerations';
import type { Label } from '../../../../config/label';
import { absences, Status, Verify } from '../../../../dental/case';
import { StandingMark } from '../charting/StandingMark';
import type { Pupil } from './roll';

function standingOf({ row, saves }: Pupil, unsaved: boolean): [Label, Tone] {
  if (saves.some(({ hold }) => hold)) {
    return [['需处理', 'Held'], 'error'];
  }
  if (unsaved) {
    return [['未保存', 'Unsaved'], 'info'];
  }
  if (saves.length > 0) {
    return [['待上传', 'Waiting'], 'warning'];
  }
  if (row.verify === Verify.rejected) {
    return [['已驳回', 'Rejected'], 'error'];
  }
  if (row.status === Status.notExamined) {
    return [findChoice(absences, row.absence)?.label ?? ['未检查', 'To examine'], 'neutral'];
  }
  return row.status === Status.finished
    ? [['已完成', 'Done'], 'success']
    : [['待操作', 'To treat'], 'warning'];
}

export function Standing(props: { readonly pupil: Pupil; readonly unsaved: boolean }): ReactNode {
  return <StandingMark standing={standingOf(props.pupil, props.unsaved)} />;
}

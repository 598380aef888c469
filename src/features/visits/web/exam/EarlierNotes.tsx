import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { groupedBy, joinWithCommas, verbatim, type Label } from '@/config';
import { unchartedTeeth } from '@/dental/chart';
import { contradicted, sealingsOn } from '@/dental/earlier';
import { Programme } from '@/dental/form';
import { codeFor, CONDITIONS } from '@/dental/teeth';
import { useSay } from '@/engine/web/i18n/say';
import type { OpenCaseProps } from './Details';

/** At a revisit, the first visit's teeth are rechecked, and the chart shows them already. */
function sealingNotes({ exam, current: { row, values, context } }: OpenCaseProps): Label[] {
  const exams = exam.sheet.earlierExams[row.id] ?? [];
  const sealings = Object.entries(sealingsOn(exams, values.examDate ?? exam.team.examDate)).filter(
    ([number]) =>
      context.form.programme === Programme.sealant && !context.first?.[Number(number)]?.sealed,
  );
  return Array.from(
    groupedBy(sealings, ([, day]) => day),
    ([day, alike]) => {
      const [zh, en] = joinWithCommas(alike.map(([number]) => verbatim(number)));
      return [
        `${zh} 牙已于 ${day} 封闭过，再次封闭计为重新封闭。`,
        `${en}: sealed on ${day}. Sealing again counts as resealing.`,
      ];
    },
  );
}

/** It goes by the saved chart, so that the teeth do not shift under a finger while they are marked. */
function carriedNotes({ current: { row, context } }: OpenCaseProps): Label[] {
  const carried = unchartedTeeth(row.teeth ?? {}, context).flatMap((number): Label[] => {
    const earlier = contradicted(number, codeFor(number, 'sound') ?? '', context.baseline);
    const label = earlier && CONDITIONS[earlier.condition].label;
    return label ? [[`${earlier.number} ${label[0]}`, `${earlier.number} ${label[1]}`]] : [];
  });
  const [zh, en] = joinWithCommas(carried);
  return carried.length > 0
    ? [[`“其余”各键沿用以前的发现：${zh}。`, `The “Rest” keys keep what was found before: ${en}.`]]
    : [];
}

/** What the dentist should know of the child's earlier exams before marking a tooth. */
export function EarlierNotes(props: OpenCaseProps): ReactNode {
  const say = useSay();
  const notes = [...sealingNotes(props), ...carriedNotes(props)];
  return (
    notes.length > 0 && (
      <Alert severity="info" role="note" className="exam-earlier">
        {notes.map((note) => (
          <div key={note[0]}>{say(note)}</div>
        ))}
      </Alert>
    )
  );
}

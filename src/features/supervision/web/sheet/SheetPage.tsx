import Button from '@mui/material/Button';
import { useNavigate, useParams } from 'ra-core';
import { useEffect, useState, type ReactNode } from 'react';
import { dataProvider } from '../../../../dataProvider';
import { pathTo } from '../../../../engine/core/paths';
import { confirm, toast } from '../../../../engine/web/feedback';
import { useSay } from '../../../../engine/web/i18n/say';
import type { Say } from '../../../../engine/web/kinds/renderer';
import { RowAbsent } from '../../../../engine/web/RowAbsent';
import { useTab } from '../../../../engine/web/useTab';
import { supervision } from '../../../../resources/supervision';
import { ClassList } from '../../../visits/web/charting/ClassList';
import { StandingMark } from '../../../visits/web/charting/StandingMark';
import { StepKeys } from '../../../visits/web/charting/StepKeys';
import { useKeys } from '../../../visits/web/charting/useKeys';
import type { Dentition } from '../../../visits/web/teeth/arches';
import type { SampleSheet } from '../../calls';
import { samplePrintPath } from '../links';
import { useSampleSheet } from '../useSampleSheet';
import { BlindEditor, standingOf } from './BlindEditor';
import { isToDo, useReexamination, type Reexamining } from './useReexamination';
import '../../../visits/web/charting/exam.css';

/** Tells whether the re-examination is now submitted. */
async function submit(
  { supervision: row }: SampleSheet,
  work: Reexamining,
  say: Say,
): Promise<boolean> {
  const left = work.roll.filter(isToDo);
  if (left[0]) {
    work.open(left[0].row.id);
    const count = left.length;
    toast(
      say([`还有 ${count} 名儿童未复核或未保存`, `Not re-examined or not saved yet: ${count}`]),
      'warning',
    );
    return false;
  }
  const { label, confirm: question } = supervision.actions.submit ?? {};
  if (label && question && !(await confirm({ title: say(label), message: say(question) }))) {
    return false;
  }
  // The data provider tells the user of a refusal.
  return dataProvider.runAction(supervision.name, row.id, 'submit').then(
    () => true,
    () => false,
  );
}

interface Props {
  readonly sheet: SampleSheet;
  readonly onSubmitted: () => void;
}

function BlindSheet({ sheet, onSubmitted }: Props): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  const work = useReexamination(sheet);
  const { roll, current } = work;
  const [dentition, setDentition] = useState<Dentition>('mixed');
  const move = (direction: 1 | -1): boolean => {
    const next = roll[roll.findIndex(({ row }) => row.id === current?.row.id) + direction];
    if (next) {
      work.open(next.row.id);
    }
    return next !== undefined;
  };
  const saveAndGo = (): void => {
    if (work.save() && !move(1)) {
      toast(say(['已是样本中的最后一位', 'That was the last child of the sample']), 'info');
    }
  };
  const root = useKeys(work, dentition, {
    Enter: saveAndGo,
    PageUp: () => move(-1),
    PageDown: () => move(1),
  });
  const done = `${roll.filter((pupil) => !isToDo(pupil)).length}/${roll.length}`;
  return (
    <div className="exam" {...root}>
      <div className="exam-bar">
        <h1>
          {sheet.supervision.name} <small>{sheet.schoolAddress}</small>
        </h1>
        <div className="exam-toggles">
          <Button variant="outlined" onClick={() => navigate(samplePrintPath(sheet.supervision))}>
            {say(['打印督导表', 'Print the sheet'])}
          </Button>
          <Button
            variant="contained"
            disabled={work.saving}
            onClick={() => void submit(sheet, work, say).then((is) => is && onSubmitted())}
          >
            {say([`提交复核（${done}）`, `Submit (${done})`])}
          </Button>
        </div>
      </div>
      <div className="exam-panes">
        <section className="exam-roll" aria-label={say(['名单', 'Roster'])}>
          <ClassList
            shown={roll}
            currentId={current?.row.id}
            schoolType={current?.row.schoolType ?? null}
            withClass
            standing={(pupil) => <StandingMark standing={standingOf(pupil)} />}
            onOpen={({ row }) => work.open(row.id)}
          />
        </section>
        {current && (
          <BlindEditor
            work={work}
            seat={current}
            dentition={dentition}
            onDentition={setDentition}
            buttons={<StepKeys onMove={move} onSave={saveAndGo} />}
          />
        )}
      </div>
    </div>
  );
}

/** The supervisor's sheet. Once the sample is submitted, it gives way to the result. */
export default function SheetPage(): ReactNode {
  const id = Number(useParams<{ id: string }>().id);
  const { close, setSubject } = useTab();
  const { data: sheet, error, refetch } = useSampleSheet(id);
  const { name, status } = sheet?.supervision ?? {};
  const result = pathTo(supervision, 'show', id);
  useEffect(() => {
    if (name && status === 'waiting') {
      setSubject(name);
    } else if (status) {
      close({ to: result, force: true });
    }
  }, [name, status, result, setSubject, close]);
  return sheet && status === 'waiting' ? (
    <BlindSheet sheet={sheet} onSubmitted={() => close({ to: result, force: true })} />
  ) : (
    <RowAbsent
      error={error}
      onRetry={() => void refetch()}
      onClose={() => close({ to: supervision.route })}
    />
  );
}

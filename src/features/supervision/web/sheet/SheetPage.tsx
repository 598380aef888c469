import { Button } from '@mui/material';
import { useEffect, useState, type ReactNode } from 'react';
import { useLocation, useNavigate, useParams } from 'react-admin';
import { findChoice, type Label, type Tone } from '@/config';
import { dataProvider } from '@/dataProvider';
import { absences } from '@/dental/case';
import { Programme } from '@/dental/form';
import { SURFACES } from '@/dental/teeth';
import { pathTo } from '@/engine/core/paths';
import { confirm, toast } from '@/engine/web/feedback';
import { useSay, type Say } from '@/engine/web/i18n/say';
import { useTab } from '@/engine/web/useTab';
import { RowAbsent } from '@/engine/web/widgets/Placeholder';
import {
  ChildHeading,
  CHOICE_KEYS,
  ChoiceInput,
  ClassList,
  KeyButton,
  markAtCursor,
  MarkedChart,
  ProblemList,
  QueueNotice,
  sendNow,
  StandingMark,
  StepKeys,
  SurfaceInputs,
  useKept,
  useKeys,
} from '@/features/visits/web';
import { examFields } from '@/resources/case';
import { supervision } from '@/resources/supervision';
import type { SampleSheet } from '../../calls';
import { keptSamples } from '../keptSamples';
import { samplePrintPath } from '../workflow';
import { blindCommands, isBySurface, seenOn, type BlindMouth } from './blindCommands';
import { HeldRecord } from './HeldRecord';
import { isWaiting } from './useRecords';
import { isToDo, useReexamination, type SheetEntry, type SheetState } from './useReexamination';

function entryStatus({ values, unsaved, calls }: SheetEntry): [Label, Tone] {
  if (calls.some(({ hold }) => hold)) {
    return [['需处理', 'Held'], 'error'];
  }
  if (unsaved) {
    return [['未保存', 'Unsaved'], 'info'];
  }
  if (calls.length > 0) {
    return [['待上传', 'Waiting'], 'warning'];
  }
  return values.teeth
    ? [['已复核', 'Done'], 'success']
    : [findChoice(absences, values.absence)?.label ?? ['未复核', 'To examine'], 'neutral'];
}

const INSTRUCTIONS: Label = [
  '按现在所见记录。原始结果在提交之后才会显示。',
  'Record what you see now. The original findings are shown once you submit.',
];

const SEALANT_INSTRUCTIONS: Label = [
  '不会提示哪些牙封闭过：见到封闭剂就记完好或部分脱落，没见到就只记牙的状况。封闭过而没见到封闭剂的牙，提交后按全部脱落计。既有龋又有封闭剂的牙，在同一颗牙上先后按两个键。',
  'You are not told which teeth were sealed. Mark any sealant as intact or partly lost, and otherwise give just the finding; a sealed tooth with none then counts as lost. For caries with sealant, give the tooth both marks.',
];

interface BlindEditorProps {
  readonly work: SheetState;
  readonly mouth: BlindMouth & SheetEntry;
  /** The sheet's own buttons, which end with its save. */
  readonly buttons: ReactNode;
}

/** One child's re-examination. */
function BlindEditor({ work, mouth, buttons }: BlindEditorProps): ReactNode {
  const say = useSay();
  const { row, values, cursor } = mouth;

  return (
    <section className="exam-editor" aria-label={say(['当前儿童', 'Current child'])}>
      <ChildHeading child={row} age={[`${row.birthDate} 出生`, `born ${row.birthDate}`]}>
        <StandingMark standing={entryStatus(mouth)} />
      </ChildHeading>
      <div className="exam-body">
        <div className="exam-main">
          <HeldRecord key={row.id} entry={mouth} onSave={work.save} />
          <MarkedChart charting={work} state={mouth} commands={blindCommands(row.form)} />
        </div>
        <div className="exam-fields exam-details">
          {!values.teeth && (
            <ChoiceInput
              label={examFields.absence.label}
              shortcut={CHOICE_KEYS.absence}
              choices={absences}
              value={values.absence}
              onChange={(absence) => work.apply({ changes: { absence } })}
            />
          )}
          {isBySurface(cursor, row.form) && (
            <SurfaceInputs
              state={mouth}
              names={SURFACES}
              onChange={(found, name) =>
                work.apply(markAtCursor(seenOn(name, found), false)(mouth))
              }
            />
          )}
          <h3>{say(['盲法复核', 'A blind re-examination'])}</h3>
          <small>{say(INSTRUCTIONS)}</small>
          {row.form.programme === Programme.sealant && <small>{say(SEALANT_INSTRUCTIONS)}</small>}
        </div>
      </div>
      <div className="exam-footer">
        <ProblemList problems={work.problem ? { teeth: work.problem } : {}} />
        <div className="exam-toggles">
          <KeyButton
            shortcut="Z"
            label={['撤销', 'Undo']}
            disabled={!work.mayUndo}
            onClick={work.undo}
          />
          {buttons}
        </div>
      </div>
    </section>
  );
}

/** Submits once every child is done and the user confirms. Returns whether it did. */
async function submit(sheet: SampleSheet, work: SheetState, say: Say): Promise<boolean> {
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
  await sendNow();
  if (isWaiting(sheet)) {
    toast(
      say([
        '还有记录待上传或需处理。联网后全部上传，才能提交',
        'Some records are waiting or held. They must all reach the server before you submit',
      ]),
      'warning',
    );
    return false;
  }
  const { label, confirm: question } = supervision.actions.submit ?? {};
  if (label && question && !(await confirm({ title: say(label), message: say(question) }))) {
    return false;
  }
  // The data provider tells the user of a refusal.
  return dataProvider.runAction(supervision.name, sheet.supervision.id, 'submit').then(
    () => true,
    () => false,
  );
}

interface Props {
  readonly sheet: SampleSheet;
  readonly refetch: () => unknown;
  readonly onSubmitted: () => void;
}

function BlindSheet({ sheet, refetch, onSubmitted }: Props): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  const work = useReexamination(sheet, refetch);
  const askedId = Number(new URLSearchParams(useLocation().search).get('case'));
  const [openedId, setOpenedId] = useState(0);
  if (askedId && askedId !== openedId) {
    setOpenedId(askedId);
    work.open(askedId);
  }
  const { roll, current } = work;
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
  const root = useKeys(work, {
    Enter: saveAndGo,
    PageUp: () => move(-1),
    PageDown: () => move(1),
  });
  const done = `${roll.filter((entry) => !isToDo(entry)).length}/${roll.length}`;
  return (
    <div className="exam" {...root}>
      <div className="exam-bar">
        <h1>
          {sheet.supervision.displayName} <small>{sheet.schoolAddress}</small>
        </h1>
        <div className="exam-toggles">
          <Button variant="outlined" onClick={() => navigate(samplePrintPath(sheet.supervision))}>
            {say(['打印督导表', 'Print the sheet'])}
          </Button>
          <Button
            variant="contained"
            onClick={() => void submit(sheet, work, say).then((sent) => sent && onSubmitted())}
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
            standing={(entry) => <StandingMark standing={entryStatus(entry)} />}
            onOpen={({ row }) => work.open(row.id)}
          />
        </section>
        {current && (
          <BlindEditor
            work={work}
            mouth={current}
            buttons={<StepKeys onMove={move} onSave={saveAndGo} />}
          />
        )}
      </div>
      <QueueNotice storageFailed={work.storageFailed} />
    </div>
  );
}

/** The supervisor's sheet. It redirects to the result once the sample is submitted. */
export default function SheetPage(): ReactNode {
  const id = Number(useParams<{ id: string }>().id);
  const { close, setSubject } = useTab();
  const { data: sheet, error, refetch } = useKept(keptSamples, id);
  const { displayName: name, status } = sheet?.supervision ?? {};
  const result = pathTo(supervision, 'show', id);
  useEffect(() => {
    if (name && status === 'waiting') {
      setSubject(name);
    } else if (status) {
      close({ to: result, force: true });
    }
  }, [name, status, result, setSubject, close]);
  return sheet && status === 'waiting' ? (
    <BlindSheet
      sheet={sheet}
      refetch={refetch}
      onSubmitted={() => close({ to: result, force: true })}
    />
  ) : (
    <RowAbsent
      error={error}
      onRetry={() => void refetch()}
      onClose={() => close({ to: supervision.route })}
    />
  );
}

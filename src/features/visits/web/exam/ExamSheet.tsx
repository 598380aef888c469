import { useMemo, useRef, useState, type ReactNode } from 'react';
import type { Label } from '../../../../config/label';
import { ERASED_NOTE, isErased } from '../../../../dental/case';
import { isSealantRevisit, Programme } from '../../../../dental/form';
import { toast } from '../../../../engine/web/feedback';
import { useSay } from '../../../../engine/web/i18n/say';
import type { Case, Sheet } from '../../calls';
import { KeyButton } from '../charting/KeyButton';
import { StepKeys } from '../charting/StepKeys';
import { useKeys } from '../charting/useKeys';
import { noteRow } from '../queue';
import type { Dentition } from '../teeth/arches';
import { ConsentDialog } from './ConsentDialog';
import { Editor } from './Editor';
import { QueueNotice } from './QueueNotice';
import { classOf, filtered, isToDo, neighbourOf, type Filter } from './roll';
import { RollPanel } from './RollPanel';
import { StraySaves } from './StraySaves';
import { TeamInputs } from './TeamInputs';
import { useExam, type Exam } from './useExam';
import { WalkInDialog } from './WalkInDialog';

/** A task queued from an animation frame runs just after that frame is painted. */
function measureToPaint(start: number): void {
  requestAnimationFrame(() => setTimeout(() => performance.measure('next child', { start })));
}

function whyNobody({ roll, desk }: Exam): Label {
  if (roll.length === 0) {
    return [
      '名单还是空的。请先导入名单，或现场添加儿童。',
      'The roster is empty. Import one, or add a walk-in child.',
    ];
  }
  return roll.some(({ row }) => row.id === desk.caseId)
    ? ERASED_NOTE
    : ['请从名单中选择一位儿童', 'Choose a child from the list'];
}

interface Props {
  readonly sheet: Sheet;
  /** The child that the address asks for. */
  readonly askedId: number | undefined;
}

export function ExamSheet({ sheet, askedId }: Props): ReactNode {
  const say = useSay();
  const exam = useExam(sheet, askedId);
  const { roll, current } = exam;
  const [dentition, setDentition] = useState<Dentition>('mixed');
  const [dialog, setDialog] = useState<'consent' | 'walkIn'>();
  const [chosen, setChosen] = useState({ allClasses: false, awaiting: false, search: '' });
  const searchRef = useRef<HTMLInputElement>(null);
  // The list follows the child in the chair, wherever a search or an undo leads.
  const group = current && !chosen.allClasses ? classOf(current.row) : '';
  const filter = useMemo(() => ({ ...chosen, group }), [chosen, group]);
  const shown = useMemo(() => filtered(roll, filter), [roll, filter]);

  const open = ({ id }: Pick<Case, 'id'>): void => {
    exam.open(id);
    setChosen((now) => (now.search ? { ...now, search: '' } : now));
  };
  const [answeredId, setAnsweredId] = useState(askedId);
  if (askedId && askedId !== answeredId) {
    setAnsweredId(askedId);
    open({ id: askedId });
  }

  const narrow = (changes: Partial<Filter>): void => {
    const next = { ...filter, ...changes };
    const left = filtered(roll, next);
    const first = left.find(isToDo) ?? left[0] ?? filtered(roll, { ...next, awaiting: false })[0];
    setChosen({ allClasses: !next.group, awaiting: next.awaiting, search: next.search });
    const stays = 'search' in changes || left.some(({ row }) => row.id === current?.row.id);
    if (first && !stays && (left.length > 0 || 'group' in changes)) {
      exam.open(first.row.id);
    }
  };
  const move = (direction: 1 | -1, since: number): boolean => {
    const next = neighbourOf(roll, shown, exam.desk.caseId, direction);
    if (next) {
      open(next.row);
      measureToPaint(since);
    }
    return next !== undefined;
  };
  const saveAndGo = (since: number): void => {
    if (exam.save() && !move(1, since)) {
      toast(say(['已是名单中的最后一位', 'That was the last child on the list']), 'info');
    }
  };
  const root = useKeys(exam, dentition, {
    Enter: saveAndGo,
    PageUp: (since) => move(-1, since),
    PageDown: (since) => move(1, since),
    W: () => narrow({ awaiting: !filter.awaiting }),
    '/': () => searchRef.current?.focus(),
  });
  const close = (): void => setDialog(undefined);
  const editable = useMemo(
    () => roll.map(({ row }) => row).filter((row) => !isErased(row)),
    [roll],
  );

  return (
    <div className="exam" {...root}>
      <div className="exam-bar">
        <h1>{sheet.model.displayName}</h1>
        <TeamInputs
          team={exam.team}
          doctors={sheet.doctors}
          treatment
          fluoride={sheet.form.programme === Programme.fluoride}
          onChange={exam.setTeam}
        />
        <div className="exam-toggles">
          <KeyButton
            label={['全班知情同意', 'Class consent']}
            disabled={!current}
            onClick={() => setDialog('consent')}
          />
          {!isSealantRevisit(sheet.model) && (
            <KeyButton label={['现场添加', 'Walk-in']} onClick={() => setDialog('walkIn')} />
          )}
        </div>
      </div>
      <StraySaves modelId={sheet.model.id} sheet={{ ...sheet, cases: editable }} />
      <div className="exam-panes">
        <RollPanel
          exam={exam}
          filter={filter}
          shown={shown}
          searchRef={searchRef}
          onFilter={narrow}
          onOpen={({ row }) => {
            open(row);
            searchRef.current?.blur();
          }}
        />
        {current ? (
          <Editor
            exam={exam}
            chair={current}
            dentition={dentition}
            onDentition={setDentition}
            buttons={<StepKeys onMove={move} onSave={saveAndGo} />}
          />
        ) : (
          <p className="exam-editor exam-empty">{say(whyNobody(exam))}</p>
        )}
      </div>
      <QueueNotice storageFailed={exam.storageFailed} />
      {dialog === 'consent' && current && (
        <ConsentDialog
          exam={exam}
          rows={editable.filter((row) => classOf(row) === classOf(current.row))}
          onClose={close}
        />
      )}
      {dialog === 'walkIn' && (
        <WalkInDialog
          sheet={sheet}
          classmate={current?.row}
          onAdded={(row) => {
            noteRow(row);
            open(row);
            close();
          }}
          onClose={close}
        />
      )}
    </div>
  );
}

import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { useLocation, useParams } from 'react-admin';
import type { Label } from '@/config';
import { ERASED_NOTE, isErased } from '@/dental/case';
import { isSealantRevisit } from '@/dental/form';
import { Code } from '@/engine/core/wire';
import { ApiError } from '@/engine/web/api/ApiError';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { useKeptState } from '@/engine/web/keptWork';
import { useRemembered } from '@/engine/web/remembered';
import { useTab } from '@/engine/web/useTab';
import { RowAbsent } from '@/engine/web/widgets/Placeholder';
import type { Case, Sheet } from '../../calls';
import { KeyButton, StepKeys } from '../charting/KeyButton';
import { useKeys } from '../charting/useKeys';
import { keptSheets } from '../kept/sheets';
import { useKept } from '../kept/useKept';
import { WORK_PATH } from '../models/links';
import { enqueue } from '../queue';
import { placeOf, type Changes } from '../queue/saves';
import { walkIn } from '../queue/walkIns';
import { StorageWarning } from '../waiting/StorageWarning';
import { ConsentDialog } from './dialogs';
import { Editor } from './Editor';
import { adjacentEntry, classKey, filterRoster, isToDo, type Filter } from './roster';
import { RosterPanel } from './RosterPanel';
import { QueueNotice } from './saveAlerts';
import { SheetTeamInputs } from './team';
import { useExam, type Exam } from './useExam';
import { WalkInDialog } from './WalkInDialog';
import { OrphanedSaves, RefusedNotice } from './WayOut';

/** A task queued from an animation frame runs just after that frame is painted. */
function measureToPaint(start: number): void {
  requestAnimationFrame(() => setTimeout(() => performance.measure('next child', { start })));
}

function emptyEditorText({ roster, editor }: Exam): Label {
  if (roster.length === 0) {
    return [
      '名单还是空的。请先导入名单，或现场添加儿童。',
      'The roster is empty. Import one, or add a walk-in child.',
    ];
  }
  return roster.some(({ row }) => row.id === editor.caseId)
    ? ERASED_NOTE
    : ['请从名单中选择一位儿童', 'Choose a child from the list'];
}

interface ExamSheetProps {
  readonly sheet: Sheet;
  /** The child that the address asks for. */
  readonly askedId: number | undefined;
  /** Fetches the sheet again. Drafts stay, and so does the old sheet if that fails. */
  readonly refetch: () => Promise<unknown>;
}

function ExamSheet({ sheet, askedId, refetch }: ExamSheetProps): ReactNode {
  const say = useSay();
  const exam = useExam(sheet, askedId);
  const { roster, current } = exam;
  const [dialog, setDialog] = useKeptState<'consent' | 'walkIn' | undefined>('dialog', undefined);
  const [chosen, setChosen] = useRemembered('filter', {
    allClasses: false,
    awaiting: false,
    search: '',
  });
  const searchRef = useRef<HTMLInputElement>(null);
  // The list follows the current child into another class, after a search or an undo.
  const group = current && !chosen.allClasses ? classKey(current.row) : '';
  const filter = useMemo(() => ({ ...chosen, group }), [chosen, group]);
  const shown = useMemo(() => filterRoster(roster, filter), [roster, filter]);

  const open = ({ id }: Pick<Case, 'id'>): void => {
    exam.open(id);
    setChosen((now) => (now.search ? { ...now, search: '' } : now));
  };
  const [openedId, setOpenedId] = useState(askedId);
  if (askedId && askedId !== openedId) {
    setOpenedId(askedId);
    open({ id: askedId });
  }

  const narrow = (changes: Partial<Filter>): void => {
    const next = { ...filter, ...changes };
    const left = filterRoster(roster, next);
    const first =
      left.find(isToDo) ?? left[0] ?? filterRoster(roster, { ...next, awaiting: false })[0];
    setChosen({ allClasses: !next.group, awaiting: next.awaiting, search: next.search });
    const stays = 'search' in changes || left.some(({ row }) => row.id === current?.row.id);
    if (first && !stays && (left.length > 0 || 'group' in changes)) {
      exam.open(first.row.id);
    }
  };
  // After a reload the sheet goes back to the class that was on show.
  const [lastGroup, setLastGroup] = useRemembered('class', group);
  const [returning, setReturning] = useState(
    !askedId && group !== '' && ![group, ''].includes(lastGroup),
  );
  if (returning) {
    setReturning(false);
    narrow({ group: lastGroup });
  } else if (lastGroup !== group) {
    setLastGroup(group);
  }
  const move = (direction: 1 | -1, since: number): boolean => {
    const next = adjacentEntry(roster, shown, exam.editor.caseId, direction);
    if (next) {
      open(next.row);
      measureToPaint(since);
    }
    return next !== undefined;
  };
  const saveAndGo = (since: number): void =>
    exam.save({
      onQueued() {
        if (!move(1, since)) {
          toast(say(['已是名单中的最后一位', 'That was the last child on the list']), 'info');
        }
      },
    });
  const root = useKeys(exam, {
    Enter: saveAndGo,
    PageUp: (since) => move(-1, since),
    PageDown: (since) => move(1, since),
    W: () => narrow({ awaiting: !filter.awaiting }),
    '/': () => searchRef.current?.focus(),
  });
  const close = (): void => setDialog(undefined);
  const editable = useMemo(
    () => roster.map(({ row }) => row).filter((row) => !isErased(row)),
    [roster],
  );
  const heldElsewhere = roster.flatMap(({ row, saves }) =>
    row.id === current?.row.id || isErased(row) ? [] : saves.filter(({ hold }) => hold),
  );
  const addWalkIn = async (details: Changes): Promise<void> => {
    const edit = walkIn(sheet.model.id, details, placeOf(sheet));
    await enqueue([edit]);
    open({ id: edit.caseId });
  };
  // A newcomer's earlier exams come only with the sheet.
  const newcomers = roster.filter(({ row }) => row.id > 0 && !sheet.earlierExams[row.id]).length;
  useEffect(() => {
    if (newcomers > 0) {
      void refetch();
    }
  }, [newcomers, refetch]);

  return (
    <div className="exam" {...root}>
      <div className="exam-bar">
        <h1>{sheet.model.displayName}</h1>
        <SheetTeamInputs exam={exam} />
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
      <StorageWarning />
      <OrphanedSaves modelId={sheet.model.id} doctors={sheet.doctors} listed={editable} />
      <div className="exam-panes">
        <RosterPanel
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
            current={current}
            buttons={<StepKeys onMove={move} onSave={saveAndGo} />}
          />
        ) : (
          <p className="exam-editor exam-empty">{say(emptyEditorText(exam))}</p>
        )}
      </div>
      <RefusedNotice held={heldElsewhere} onOpen={(id) => open({ id })} />
      <QueueNotice storageFailed={exam.storageFailed} />
      {dialog === 'consent' && current && (
        <ConsentDialog
          exam={exam}
          rows={editable.filter((row) => classKey(row) === classKey(current.row))}
          onClose={close}
        />
      )}
      {dialog === 'walkIn' && (
        <WalkInDialog
          title={['现场添加儿童', 'Add a walk-in child']}
          action={['添加', 'Add']}
          keptAs="walk-in"
          initial={{ grade: current?.row.grade, className: current?.row.className }}
          schoolType={sheet.schoolType}
          onSubmit={addWalkIn}
          onClose={close}
        />
      )}
    </div>
  );
}

/** A model's exam sheet. `?case=ID` picks a child. */
export default function ExamPage(): ReactNode {
  const modelId = Number(useParams<{ modelId: string }>().modelId);
  const location = useLocation();
  const { close, setSubject } = useTab();
  const { data: sheet, error, refetch } = useKept(keptSheets, modelId);
  const askedId = Number(new URLSearchParams(location.search).get('case')) || undefined;
  const subject = sheet?.model.displayName;
  useEffect(() => {
    if (subject) {
      setSubject(subject);
    }
  }, [subject, setSubject]);
  return sheet ? (
    <ExamSheet sheet={sheet} askedId={askedId} refetch={refetch} />
  ) : (
    <>
      {error instanceof ApiError && error.status === Code.notFound && (
        <OrphanedSaves modelId={modelId} />
      )}
      <RowAbsent
        error={error}
        onRetry={() => void refetch()}
        onClose={() => close({ to: WORK_PATH })}
      />
    </>
  );
}

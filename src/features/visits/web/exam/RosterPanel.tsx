import { useMemo, type ReactNode, type Ref } from 'react';
import { findChoice, PENDING_EXECUTION, type Label, type Tone } from '@/config';
import { absences, consents, isDeclined, isErased, Status, Verify } from '@/dental/case';
import { classLabel } from '@/dental/child';
import { useSay } from '@/engine/web/i18n/say';
import { isComposing } from '@/engine/web/widgets/composition';
import { ClassList, StandingMark } from '../charting/childViews';
import { KeyButton, KeyCap } from '../charting/KeyButton';
import { classKey, type Filter, type RosterEntry } from './roster';
import type { Exam } from './useExam';

export function caseStanding({ row, saves }: RosterEntry, unsaved: boolean): [Label, Tone] {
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
    : [PENDING_EXECUTION, 'warning'];
}

/** What stands in the way of treating a child. Most children have no mark. */
function ConsentMark({ row }: RosterEntry): ReactNode {
  const consent = findChoice(consents, row.consent);
  if (row.status === Status.finished || isErased(row) || !consent) {
    return null;
  }
  if (consent.value !== 'given') {
    return <StandingMark standing={[consent.label, isDeclined(row) ? 'error' : 'neutral']} />;
  }
  return (
    row.contraindications.length > 0 && <StandingMark standing={[['禁忌', 'Caution'], 'error']} />
  );
}

function marksOf(entry: RosterEntry, unsaved: boolean): ReactNode {
  return (
    <>
      <ConsentMark {...entry} />
      <StandingMark standing={caseStanding(entry, unsaved)} />
    </>
  );
}

interface Props {
  readonly exam: Exam;
  readonly filter: Filter;
  readonly shown: readonly RosterEntry[];
  readonly searchRef: Ref<HTMLInputElement>;
  readonly onFilter: (changes: Partial<Filter>) => void;
  readonly onOpen: (entry: RosterEntry) => void;
}

/** The class list, with the ways to narrow it. */
export function RosterPanel(props: Props): ReactNode {
  const { exam, filter, shown, searchRef, onFilter, onOpen } = props;
  const say = useSay();
  const { roster, sheet, editor } = exam;
  const classes = useMemo(
    () => [...new Map(roster.map(({ row }) => [classKey(row), row]))],
    [roster],
  );
  const examined = shown.filter(({ row }) => row.status !== Status.notExamined).length;
  const searchLabel = say(['姓名或拼音', 'Name or pinyin']);
  return (
    <section className="exam-roll" aria-label={say(['名单', 'Roster'])}>
      <div className="exam-filters">
        <select
          aria-label={say(['班级', 'Class'])}
          value={filter.group}
          onChange={({ target }) => onFilter({ group: target.value })}
        >
          <option value="">{say(['全部班级', 'All classes'])}</option>
          {classes.map(([group, { grade, className }]) => (
            <option key={group} value={group}>
              {say(classLabel(sheet.schoolType, grade, className))}
            </option>
          ))}
        </select>
        <div className="exam-search">
          <input
            ref={searchRef}
            aria-label={searchLabel}
            placeholder={searchLabel}
            enterKeyHint="go"
            value={filter.search}
            onChange={({ target }) => onFilter({ search: target.value })}
            onKeyDown={(event) => {
              if (event.key === 'Enter' && !isComposing(event) && shown[0]) {
                onOpen(shown[0]);
              } else if (event.key === 'Escape' && !isComposing(event)) {
                onFilter({ search: '' });
              }
            }}
          />
          <KeyCap name="/" />
        </div>
        <div className="exam-hints">
          <KeyButton
            shortcut="W"
            label={PENDING_EXECUTION}
            aria-pressed={filter.awaiting}
            onClick={() => onFilter({ awaiting: !filter.awaiting })}
          />
          <small>
            {say([`已检查 ${examined}/${shown.length}`, `${examined}/${shown.length} seen`])}
          </small>
        </div>
      </div>
      <ClassList
        shown={shown}
        currentId={editor.caseId}
        schoolType={sheet.schoolType}
        drafts={editor.drafts}
        standing={marksOf}
        withClass={!filter.group || filter.search !== ''}
        onOpen={onOpen}
      />
    </section>
  );
}

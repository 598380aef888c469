import { useMemo, type ReactNode, type Ref } from 'react';
import { Status } from '../../../../dental/case';
import { classLabel } from '../../../../dental/child';
import { useSay } from '../../../../engine/web/i18n/say';
import { isComposing } from '../../../../engine/web/widgets/composition';
import { ClassList } from '../charting/ClassList';
import { KeyButton, KeyCap } from '../charting/KeyButton';
import { classOf, type Filter, type Pupil } from './roll';
import { Standing } from './Standing';
import type { Exam } from './useExam';

interface Props {
  readonly exam: Exam;
  readonly filter: Filter;
  readonly shown: readonly Pupil[];
  readonly searchRef: Ref<HTMLInputElement>;
  readonly onFilter: (changes: Partial<Filter>) => void;
  readonly onOpen: (pupil: Pupil) => void;
}

/** The class list, with the ways to narrow it. */
export function RollPanel({ exam, filter, shown, searchRef, onFilter, onOpen }: Props): ReactNode {
  const say = useSay();
  const { roll, sheet, desk } = exam;
  const classes = useMemo(() => [...new Map(roll.map(({ row }) => [classOf(row), row]))], [roll]);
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
            maxLength={50}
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
            label={['待操作', 'To treat']}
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
        currentId={desk.caseId}
        schoolType={sheet.schoolType}
        standing={(pupil) => <Standing pupil={pupil} unsaved={pupil.row.id in desk.drafts} />}
        withClass={!filter.group || filter.search !== ''}
        onOpen={onOpen}
      />
    </section>
  );
}

// How a sheet shows its children: the class list, the current child's heading, and a status mark.
import { useEventCallback } from '@mui/material';
import { memo, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { genders, joinedBy, labelOf, type Label, type SchoolType, type Tone } from '@/config';
import { childLabel } from '@/dental/case';
import { classLabel } from '@/dental/child';
import { useSay } from '@/engine/web/i18n/say';
import type { Case } from '../../calls';
import './exam.css';
import './tablet.css';

const ROW_HEIGHT = 44;
/** Only this many rows exist at once, so that a whole school is as quick as one class. */
const WINDOW = 60;
const STRIDE = 10;

interface Listed {
  readonly row: Pick<Case, 'id' | 'name' | 'grade' | 'className'>;
}

interface ClassListProps<Entry extends Listed> {
  readonly shown: readonly Entry[];
  readonly currentId: number | undefined;
  readonly schoolType: SchoolType | null;
  readonly withClass: boolean;
  /** What is typed and not yet saved, by id. */
  readonly drafts?: object;
  /** While it stays the same function, only the lines that change are drawn again. */
  readonly standing: (entry: Entry, unsaved: boolean) => ReactNode;
  readonly onOpen: (entry: Entry) => void;
}

interface LineProps<Entry extends Listed> extends Omit<
  ClassListProps<Entry>,
  'shown' | 'currentId' | 'drafts'
> {
  readonly entry: Entry;
  readonly number: number;
  readonly current: boolean;
  readonly tabbable: boolean;
  readonly unsaved: boolean;
}

function ChildLine<Entry extends Listed>(props: LineProps<Entry>): ReactNode {
  const { entry, number, current, tabbable, unsaved, schoolType, withClass, standing, onOpen } =
    props;
  const say = useSay();
  const { grade, className } = entry.row;
  return (
    <li style={{ height: ROW_HEIGHT }}>
      <button
        type="button"
        aria-current={current}
        tabIndex={tabbable ? 0 : -1}
        onClick={() => onOpen(entry)}
      >
        <small>{number}</small>
        <span>
          {say(childLabel(entry.row))}
          {withClass && <small>{say(classLabel(schoolType, grade, className))}</small>}
        </span>
        {standing(entry, unsaved)}
      </button>
    </li>
  );
}

const Line = memo(ChildLine) as typeof ChildLine;

export function ClassList<Entry extends Listed>(props: ClassListProps<Entry>): ReactNode {
  const { shown, currentId, schoolType, withClass, drafts = {}, standing, onOpen } = props;
  const say = useSay();
  const open = useEventCallback(onOpen);
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const index = shown.findIndex(({ row }) => row.id === currentId);
  useLayoutEffect(() => {
    const list = scroller.current;
    const offset = index * ROW_HEIGHT;
    if (
      list &&
      index >= 0 &&
      (offset < list.scrollTop || offset + 2 * ROW_HEIGHT > list.scrollTop + list.clientHeight)
    ) {
      list.scrollTop = offset - ROW_HEIGHT;
    }
  }, [index]);
  const start = Math.max(0, Math.min(top - STRIDE, shown.length - WINDOW));
  return (
    <div
      ref={scroller}
      className="exam-list"
      onScroll={({ currentTarget }) =>
        setTop(Math.floor(currentTarget.scrollTop / ROW_HEIGHT / STRIDE) * STRIDE)
      }
    >
      {shown.length === 0 && <p>{say(['没有符合条件的儿童', 'No child matches'])}</p>}
      <ul
        aria-label={say(['儿童名单', 'Children'])}
        style={{ height: shown.length * ROW_HEIGHT, paddingTop: start * ROW_HEIGHT }}
      >
        {shown.slice(start, start + WINDOW).map((entry, place) => (
          <Line
            key={entry.row.id}
            entry={entry}
            number={start + place + 1}
            current={entry.row.id === currentId}
            tabbable={start + place === Math.max(index, start)}
            unsaved={entry.row.id in drafts}
            schoolType={schoolType}
            withClass={withClass}
            standing={standing}
            onOpen={open}
          />
        ))}
      </ul>
    </div>
  );
}

interface HeadingProps {
  readonly child: Pick<Case, 'name' | 'gender' | 'schoolType' | 'grade' | 'className'>;
  readonly age: Label;
  /** The child's status marks. */
  readonly children: ReactNode;
}

export function ChildHeading({ child, age, children }: HeadingProps): ReactNode {
  const say = useSay();
  const { gender, schoolType, grade, className } = child;
  const facts = [labelOf(genders, gender), age, classLabel(schoolType, grade, className)];
  return (
    <div className="exam-heading">
      <h2 aria-live="polite">{say(childLabel(child))}</h2>
      {gender !== null && <span>{say(joinedBy([' · ', ' · '], facts))}</span>}
      {children}
    </div>
  );
}

/** A child's status in one coloured word. */
export function StandingMark({ standing }: { readonly standing: [Label, Tone] }): ReactNode {
  const [label, tone] = standing;
  return (
    <span className="exam-standing" data-tone={tone}>
      {useSay()(label)}
    </span>
  );
}

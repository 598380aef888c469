import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import type { SchoolType } from '../../../../config/enumerations';
import { childLabel } from '../../../../dental/case';
import { classLabel } from '../../../../dental/child';
import { useSay } from '../../../../engine/web/i18n/say';
import type { Case } from '../../calls';

const ROW_HEIGHT = 44;
/** Only this many rows exist at once, so that a whole school is as quick as one class. */
const WINDOW = 60;
const STRIDE = 10;

interface Listed {
  readonly row: Pick<Case, 'id' | 'name' | 'grade' | 'className'>;
}

interface Props<Pupil extends Listed> {
  readonly shown: readonly Pupil[];
  readonly currentId: number | undefined;
  readonly schoolType: SchoolType | null;
  readonly withClass: boolean;
  readonly standing: (pupil: Pupil) => ReactNode;
  readonly onOpen: (pupil: Pupil) => void;
}

export function ClassList<Pupil extends Listed>(props: Props<Pupil>): ReactNode {
  const { shown, currentId, schoolType, withClass, standing, onOpen } = props;
  const say = useSay();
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
        {shown.slice(start, start + WINDOW).map((pupil, place) => {
          const { id, grade, className } = pupil.row;
          return (
            <li key={id} style={{ height: ROW_HEIGHT }}>
              <button
                type="button"
                aria-current={id === currentId}
                tabIndex={start + place === Math.max(index, start) ? 0 : -1}
                onClick={() => onOpen(pupil)}
              >
                <small>{start + place + 1}</small>
                <span>
                  {say(childLabel(pupil.row))}
                  {withClass && <small>{say(classLabel(schoolType, grade, className))}</small>}
                </span>
                {standing(pupil)}
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

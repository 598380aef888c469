import type { ReactNode } from 'react';
import { describeTooth, toothName } from '../../../../dental/describe';
import { useSay } from '../../../../engine/web/i18n/say';
import type { Visit } from '../../calls';
import type { Dentition } from '../teeth/arches';
import { ToothChart } from '../teeth/ToothChart';
import { FINDINGS, type Charting, type Command, type Mouth } from './commands';
import { KeyButton } from './KeyButton';

export interface DentitionProps {
  readonly dentition: Dentition;
  readonly onDentition: (dentition: Dentition) => void;
}

interface Props<Seat extends Mouth> extends DentitionProps {
  readonly charting: Charting<Seat>;
  readonly chair: Seat;
  /** The sheet's own keys, which stand above those of the findings. */
  readonly commands: readonly Command<Seat>[];
  /** For those of them that are switches: whether each is on. */
  readonly pressed?: Readonly<Record<string, boolean>>;
  readonly last?: Visit;
  /** Shown under the keys. */
  readonly children?: ReactNode;
}

/** The chart, and under it the marks for the chosen tooth. */
export function MarkedChart<Seat extends Mouth>(props: Props<Seat>): ReactNode {
  const { charting, chair, commands, pressed, last, dentition, onDentition, children } = props;
  const say = useSay();
  const { values, cursor } = chair;
  const button = ({ key, label, run }: Command<Seat>): ReactNode => (
    <KeyButton
      key={key}
      shortcut={key}
      label={label}
      disabled={!run(chair)}
      aria-pressed={pressed?.[key]}
      onClick={() => charting.apply(run(chair))}
    />
  );
  return (
    <div className="exam-chart">
      <ToothChart
        teeth={values.teeth}
        last={last?.teeth}
        dentition={dentition}
        selected={cursor}
        onSelect={charting.point}
      />
      <div className="exam-tooth">
        <span aria-live="polite">
          <b>
            {cursor} {say(toothName(cursor))}
          </b>{' '}
          {say(describeTooth(cursor, values.teeth?.[cursor]))}
        </span>
        {last && (
          <small>
            {say([
              `括号内为上次检查（${last.examDate}）`,
              `In brackets: the exam of ${last.examDate}`,
            ])}
          </small>
        )}
      </div>
      <div className="exam-toggles exam-treatments">{commands.map(button)}</div>
      <div className="exam-toggles">{FINDINGS.map(button)}</div>
      {children}
      <div className="exam-hints">
        <KeyButton
          label={['显示全部恒牙', 'All permanent teeth']}
          aria-pressed={dentition === 'full'}
          onClick={() => onDentition(dentition === 'full' ? 'mixed' : 'full')}
        />
        <small>
          {say([
            '方向键选牙 · Tab 到其他项 · Esc 回到牙位图',
            'Arrows pick a tooth · Tab reaches the rest · Esc returns',
          ])}
        </small>
      </div>
    </div>
  );
}

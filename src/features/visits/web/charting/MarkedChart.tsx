import type { ReactNode } from 'react';
import { describeTooth, surfaceName, toothName } from '@/dental/describe';
import { retentions, type Retention, type SurfaceName, type Teeth } from '@/dental/teeth';
import { useSay } from '@/engine/web/i18n/say';
import type { PastExam } from '../../calls';
import { ToothChart } from '../teeth/ToothChart';
import { FINDINGS, type Charting, type ChartState, type Command } from './commands';
import { ChoiceInput } from './inputs';
import { KeyButton } from './KeyButton';

interface MarkedChartProps<State extends ChartState> {
  readonly charting: Charting<State>;
  readonly state: State;
  /** The sheet's own commands, whose buttons are shown above those of the findings. */
  readonly commands: readonly Command<State>[];
  /** By key: whether a command that toggles something is on. */
  readonly pressed?: Readonly<Record<string, boolean>>;
  readonly last?: PastExam;
  /** How a chart is to be drawn, if not just as it is recorded. */
  readonly shown?: (teeth: Teeth | null) => Teeth | null;
  /** Shown under the keys. */
  readonly children?: ReactNode;
}

/** The chart, and under it the marks for the chosen tooth. */
export function MarkedChart<State extends ChartState>(props: MarkedChartProps<State>): ReactNode {
  const { charting, state, commands, pressed, last, shown = (chart) => chart, children } = props;
  const say = useSay();
  const { values, cursor } = state;
  const teeth = shown(values.teeth);
  const { dentition, setDentition } = charting;
  const button = ({ key, label, run }: Command<State>): ReactNode => (
    <KeyButton
      key={key}
      shortcut={key}
      label={label}
      disabled={!run(state)}
      aria-pressed={pressed?.[key]}
      onClick={() => charting.apply(run(state))}
    />
  );
  return (
    <div className="exam-chart">
      <ToothChart
        teeth={teeth}
        last={last && shown(last.teeth)}
        dentition={dentition}
        selected={cursor}
        onSelect={charting.point}
      />
      <div className="exam-tooth">
        <span aria-live="polite">
          <b>
            {cursor} {say(toothName(cursor))}
          </b>{' '}
          {say(describeTooth(cursor, teeth?.[cursor]))}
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
      <div className="exam-toggles">
        {FINDINGS.map(button)}
        <KeyButton
          className="exam-toggle exam-dentition"
          label={['显示全部恒牙', 'All permanent teeth']}
          aria-pressed={dentition === 'full'}
          onClick={() => setDentition(dentition === 'full' ? 'mixed' : 'full')}
        />
      </div>
      {children}
      <small>
        {say([
          '方向键选牙 · Tab 到其他项 · Esc 回到牙位图',
          'Arrows pick a tooth · Tab reaches the rest · Esc returns',
        ])}
      </small>
    </div>
  );
}

interface SurfaceInputsProps {
  readonly state: ChartState;
  readonly names: readonly SurfaceName[];
  readonly onChange: (retention: Retention, name: SurfaceName) => void;
}

/** The retention on each of the chosen tooth's surfaces. */
export function SurfaceInputs({ state, names, onChange }: SurfaceInputsProps): ReactNode {
  const { values, cursor } = state;
  return (
    <div className="exam-inputs">
      {names.map((name) => (
        <ChoiceInput
          key={name}
          label={surfaceName(cursor, name)}
          choices={retentions}
          value={values.teeth?.[cursor]?.surfaces?.[name]?.retention ?? null}
          onChange={(found) => found && onChange(found, name)}
        />
      ))}
    </div>
  );
}

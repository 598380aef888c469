// The keys that record something. Each is also a button, which shows its key.
import type { Enumeration, Label } from '@/config';
import type { ChartContext } from '@/dental/chart';
import { CONDITION_NAMES, CONDITIONS } from '@/dental/teeth';
import type { CaseValues } from '@/resources/case';
import type { Dentition } from '../teeth/arches';
import { firstTooth, toothAfter } from './cursor';
import { finding, restSound, without, withTooth, type Mark } from './marks';

/** What the commands that mark teeth read. Supervision's sheet uses them too. */
export interface ChartState {
  readonly values: Pick<CaseValues, 'teeth'>;
  readonly cursor: number;
  readonly context: ChartContext;
}

/** What the commands that also record treatment, consent or absence read. */
export interface CaseState extends ChartState {
  readonly values: CaseValues;
}

export interface Outcome {
  readonly changes: Partial<CaseValues>;
  readonly cursor?: number;
}

export interface Command<State extends ChartState = CaseState> {
  /** As `keyName` names it. */
  readonly key: string;
  readonly label: Label;
  /** Undefined where the command does not apply. */
  readonly run: (state: State) => Outcome | undefined;
}

/** How the chart and the keyboard read and change the sheet that holds them. */
export interface Charting<State extends ChartState> {
  readonly current: State | undefined;
  readonly outcomeOfKey: (key: string, state: State) => Outcome | undefined;
  /** Which teeth the chart shows, and so which ones the arrow keys reach. */
  readonly dentition: Dentition;
  readonly setDentition: (dentition: Dentition) => void;
  readonly point: (cursor: number) => void;
  readonly apply: (outcome: Outcome | undefined) => void;
  readonly undo: () => void;
}

export function markAtCursor(mark: Mark, advances = true): Command<ChartState>['run'] {
  return ({ values, cursor, context }) => {
    const tooth = mark(cursor, values.teeth?.[cursor], context);
    const teeth = tooth && withTooth(values.teeth ?? {}, cursor, tooth);
    return (
      teeth && {
        changes: { teeth },
        cursor: advances ? toothAfter(cursor, teeth, context) : cursor,
      }
    );
  };
}

export function toothCommand(key: string, label: Label, mark: Mark): Command<ChartState> {
  return { key, label, run: markAtCursor(mark) };
}

export function restCommand(
  key: string,
  label: Label,
  fill: typeof restSound,
): Command<ChartState> {
  return {
    key,
    label,
    run({ values, context }) {
      const teeth = fill(values.teeth ?? {}, context);
      return teeth === values.teeth
        ? undefined
        : { changes: { teeth }, cursor: firstTooth(teeth, context) };
    },
  };
}

/** The digits are the WHO codes of permanent teeth, and serve for primary ones too. */
export const FINDINGS: readonly Command<ChartState>[] = [
  ...CONDITION_NAMES.map((name) =>
    toothCommand(CONDITIONS[name].permanent, CONDITIONS[name].label, finding(name)),
  ),
  {
    key: 'Backspace',
    label: ['清除', 'Clear'],
    run: ({ values: { teeth }, cursor }) =>
      teeth?.[cursor] && { changes: { teeth: without(teeth, cursor) } },
  },
];

export const REST_SOUND = restCommand('Space', ['其余无龋', 'Rest sound'], restSound);

/** The next choice, and none after the last. */
export function nextChoice<Value extends string>(
  choices: Enumeration<Value>,
  value: Value | null,
): Value | null {
  return choices[choices.findIndex((choice) => choice.value === value) + 1]?.value ?? null;
}

/** Keys for the rows of choices beside the chart. */
export const CHOICE_KEYS = { consent: 'Y', absence: 'Q', reason: 'X' } as const;

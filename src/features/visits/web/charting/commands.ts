// The keys that record something. Each is also a button, which shows its key.
import type { Enumeration } from '../../../../config/enumerations';
import type { Label } from '../../../../config/label';
import type { ChartContext } from '../../../../dental/chart';
import { CONDITION_NAMES, CONDITIONS } from '../../../../dental/teeth';
import type { CaseValues } from '../../../../resources/case';
import { firstTooth, toothAfter } from './cursor';
import { finding, restSound, without, withTooth, type Mark } from './marks';

/** All that the keys which only chart need to know. */
export interface Mouth {
  readonly values: Pick<CaseValues, 'teeth'>;
  readonly cursor: number;
  readonly context: ChartContext;
}

export interface Chair extends Mouth {
  readonly values: CaseValues;
}

export interface Outcome {
  readonly changes: Partial<CaseValues>;
  readonly cursor?: number;
}

export interface Command<Seat extends Mouth = Chair> {
  /** As `keyOf` names it. */
  readonly key: string;
  readonly label: Label;
  /** Undefined where the command does not apply. */
  readonly run: (chair: Seat) => Outcome | undefined;
}

/** What a sheet gives its chart and its keys to work with. */
export interface Charting<Seat extends Mouth> {
  readonly current: Seat | undefined;
  readonly outcomeOfKey: (key: string, chair: Seat) => Outcome | undefined;
  readonly point: (cursor: number) => void;
  readonly apply: (outcome: Outcome | undefined) => void;
  readonly undo: () => void;
}

export function marking(mark: Mark, advances = true): Command<Mouth>['run'] {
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

export function onTooth(key: string, label: Label, mark: Mark): Command<Mouth> {
  return { key, label, run: marking(mark) };
}

export function onRest(key: string, label: Label, fill: typeof restSound): Command<Mouth> {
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
export const FINDINGS: readonly Command<Mouth>[] = [
  ...CONDITION_NAMES.map((name) =>
    onTooth(CONDITIONS[name].permanent, CONDITIONS[name].label, finding(name)),
  ),
  {
    key: 'Backspace',
    label: ['清除', 'Clear'],
    run: ({ values: { teeth }, cursor }) =>
      teeth?.[cursor] && { changes: { teeth: without(teeth, cursor) } },
  },
];

export const REST_SOUND = onRest('Space', ['其余无龋', 'Rest sound'], restSound);
/** The next choice, and none after the last. */
export function after<Value extends string>(
  choices: Enumeration<Value>,
  value: Value | null,
): Value | null {
  return choices[choices.findIndex((choice) => choice.value === value) + 1]?.value ?? null;
}

/** Keys for the rows of choices beside the chart. */
export const CHOICE_KEYS = { consent: 'Y', absence: 'Q', reason: 'X' } as const;

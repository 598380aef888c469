// The keys that record something. Each is also a button, which shows its key.
import type { Enumeration } from '../../config/enumerations';
import type { Label } from '../../config/label';
import { absences } from '../../dental/case';
import { isUntreated, type ChartContext } from '../../dental/chart';
import { hasFindings, type CaseValues } from '../../dental/exam';
import { Programme } from '../../dental/form';
import {
  CONDITIONS,
  declineReasons,
  teethWhere,
  type ConditionName,
  type DeclineReason,
  type Teeth,
} from '../../dental/teeth';
import {
  finding,
  indicated,
  resealed,
  restIntact,
  restSealed,
  restSound,
  retained,
  sealed,
  without,
  withReason,
  withTooth,
  type Mark,
} from './charting';
import { firstTooth, toothAfter } from './cursor';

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
  ...(Object.keys(CONDITIONS) as ConditionName[]).map((name) =>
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
const SEAL = onTooth('S', ['已封闭', 'Sealed'], sealed('occlusal'));
const SEAL_LATER = onTooth('D', ['待封闭', 'To seal'], indicated);
const BY_SURFACE = [
  { ...SEAL, label: ['封闭咬合面', 'Sealed: biting'] as const },
  onTooth('B', ['咬合面和颊腭沟', 'Biting and groove'], sealed('occlusal', 'buccal')),
  onTooth('G', ['仅颊腭沟', 'Groove only'], sealed('buccal')),
];
const RECHECK = [
  onTooth('I', ['完好', 'Intact'], retained('intact')),
  onTooth('P', ['部分脱落', 'Partly lost'], retained('partlyLost')),
  onTooth('L', ['全部脱落', 'Lost'], retained('lost')),
  onTooth('R', ['已重新封闭', 'Resealed'], resealed),
];
const APPLY_FLUORIDE: Command = {
  key: 'F',
  label: ['已涂氟', 'Fluoride applied'],
  run: ({ values: { fluorideApplied, contraindications } }) =>
    contraindications.length > 0 && !fluorideApplied
      ? undefined
      : { changes: { fluorideApplied: !fluorideApplied, fluorideReason: null } },
};

/** The commands of this programme and round, the most used first. */
export function treatmentCommands({ form, first }: ChartContext): Command[] {
  if (form.programme === Programme.fluoride) {
    return [REST_SOUND, APPLY_FLUORIDE];
  }
  const sealing = [...(form.buccal ? BY_SURFACE : [SEAL]), SEAL_LATER];
  return first
    ? [...RECHECK, onRest('A', ['其余完好', 'Rest intact'], restIntact), REST_SOUND, ...sealing]
    : [...sealing, onRest('A', ['其余均已封闭', 'Rest sealed'], restSealed), REST_SOUND];
}

function untreatedTeeth(teeth: Teeth | null): number[] {
  return teethWhere(teeth, isUntreated);
}

/** Why the treatment that is due was not given; undefined when none is due. */
export function reasonOf({ values, context }: Chair): DeclineReason | null | undefined {
  if (context.form.programme === Programme.fluoride) {
    return values.fluorideApplied ? undefined : values.fluorideReason;
  }
  const [number] = untreatedTeeth(values.teeth);
  return number === undefined ? undefined : (values.teeth?.[number]?.reason ?? null);
}

export function declined({ values, context }: Chair, reason: DeclineReason | null): Outcome {
  return {
    changes:
      context.form.programme === Programme.fluoride
        ? { fluorideReason: reason }
        : { teeth: withReason(values.teeth ?? {}, untreatedTeeth(values.teeth), reason) },
  };
}

export function mayBeAbsent(values: CaseValues): boolean {
  return !values.examDate && !hasFindings(values);
}

/** The next choice, and none after the last. */
export function after<Value extends string>(
  choices: Enumeration<Value>,
  value: Value | null,
): Value | null {
  return choices[choices.findIndex((choice) => choice.value === value) + 1]?.value ?? null;
}

/** Keys for the rows of choices beside the chart. */
export const CHOICE_KEYS = { consent: 'Y', absence: 'Q', reason: 'X' } as const;

const CHOICES: Readonly<Record<string, Command['run']>> = {
  [CHOICE_KEYS.consent]: ({ values }) =>
    values.consent === 'unknown' ? { changes: { consent: 'given' } } : undefined,
  [CHOICE_KEYS.absence]: ({ values }) =>
    mayBeAbsent(values) ? { changes: { absence: after(absences, values.absence) } } : undefined,
  [CHOICE_KEYS.reason]: (chair) => {
    const reason = reasonOf(chair);
    return reason === undefined ? undefined : declined(chair, after(declineReasons, reason));
  },
};

export function outcomeOfKey(key: string, chair: Chair): Outcome | undefined {
  const commands = [...treatmentCommands(chair.context), ...FINDINGS];
  return (commands.find((command) => command.key === key)?.run ?? CHOICES[key])?.(chair);
}

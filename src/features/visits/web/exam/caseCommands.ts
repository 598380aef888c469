// The keys that record a case's treatment, consent and absence.
import { absences, isDeclined } from '@/dental/case';
import { isUntreated } from '@/dental/chart';
import { hasFindings } from '@/dental/exam';
import { Programme } from '@/dental/form';
import { declineReasons, teethWhere, type DeclineReason, type Teeth } from '@/dental/teeth';
import type { CaseValues } from '@/resources/case';
import {
  CHOICE_KEYS,
  FINDINGS,
  nextChoice,
  REST_SOUND,
  restCommand,
  toothCommand,
  type CaseState,
  type Command,
  type Outcome,
} from '../charting/commands';
import {
  indicated,
  resealed,
  restIntact,
  restSealed,
  retained,
  sealed,
  withReason,
} from '../charting/marks';

const SEAL = toothCommand('S', ['已封闭', 'Sealed'], sealed('occlusal'));
const SEAL_LATER = toothCommand('D', ['待封闭', 'To seal'], indicated);
const SUITABLE = { ...SEAL_LATER, label: ['适合封闭', 'Suitable'] as const };

const BY_SURFACE = [
  { ...SEAL, label: ['封闭咬合面', 'Sealed: biting'] as const },
  toothCommand('B', ['咬合面和颊腭沟', 'Biting and groove'], sealed('occlusal', 'buccal')),
  toothCommand('G', ['仅颊腭沟', 'Groove only'], sealed('buccal')),
];

const RECHECK = [
  toothCommand('I', ['完好', 'Intact'], retained('intact')),
  toothCommand('P', ['部分脱落', 'Partly lost'], retained('partlyLost')),
  toothCommand('L', ['全部脱落', 'Lost'], retained('lost')),
  toothCommand('R', ['已重新封闭', 'Resealed'], resealed),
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
export function treatmentCommands({ values, context }: CaseState): Command[] {
  const { form, first } = context;
  if (form.programme === Programme.fluoride) {
    return [REST_SOUND, APPLY_FLUORIDE];
  }
  const sealing = [
    ...(form.buccal ? BY_SURFACE : [SEAL]),
    isDeclined(values) ? SUITABLE : SEAL_LATER,
  ];
  return first
    ? [
        ...RECHECK,
        restCommand('A', ['其余完好', 'Rest intact'], restIntact),
        REST_SOUND,
        ...sealing,
      ]
    : [...sealing, restCommand('A', ['其余均已封闭', 'Rest sealed'], restSealed), REST_SOUND];
}

function untreatedTeeth(teeth: Teeth | null): number[] {
  return teethWhere(teeth, isUntreated);
}

/** Why the treatment that is due was not given; undefined when none is due. */
export function untreatedReason({ values, context }: CaseState): DeclineReason | null | undefined {
  if (context.form.programme === Programme.fluoride) {
    return values.fluorideApplied ? undefined : values.fluorideReason;
  }
  const [number] = untreatedTeeth(values.teeth);
  return number === undefined ? undefined : (values.teeth?.[number]?.reason ?? null);
}

export function declined({ values, context }: CaseState, reason: DeclineReason | null): Outcome {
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

const CHOICES: Readonly<Record<string, Command['run']>> = {
  [CHOICE_KEYS.consent]: ({ values }) =>
    values.consent === 'unknown' ? { changes: { consent: 'given' } } : undefined,
  [CHOICE_KEYS.absence]: ({ values }) =>
    mayBeAbsent(values)
      ? { changes: { absence: nextChoice(absences, values.absence) } }
      : undefined,
  [CHOICE_KEYS.reason]: (state) => {
    const reason = untreatedReason(state);
    return reason === undefined ? undefined : declined(state, nextChoice(declineReasons, reason));
  },
};

export function outcomeOfKey(key: string, state: CaseState): Outcome | undefined {
  const commands = [...treatmentCommands(state), ...FINDINGS];
  return (commands.find((command) => command.key === key)?.run ?? CHOICES[key])?.(state);
}

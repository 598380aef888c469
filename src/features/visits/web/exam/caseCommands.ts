// The keys that record a case's treatment, consent and absence.
import { absences } from '../../../../dental/case';
import { isUntreated, type ChartContext } from '../../../../dental/chart';
import { hasFindings } from '../../../../dental/exam';
import { Programme } from '../../../../dental/form';
import {
  declineReasons,
  teethWhere,
  type DeclineReason,
  type Teeth,
} from '../../../../dental/teeth';
import type { CaseValues } from '../../../../resources/case';
import {
  after,
  CHOICE_KEYS,
  FINDINGS,
  onRest,
  onTooth,
  REST_SOUND,
  type Chair,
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

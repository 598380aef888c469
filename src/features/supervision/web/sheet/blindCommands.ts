// The exam sheet's keys, for someone who is not told which teeth were sealed.
import { absences } from '@/dental/case';
import { isUnseen, summedUp, unchartedTeeth } from '@/dental/chart';
import { Programme, type ExamForm } from '@/dental/form';
import {
  codeFor,
  conditionOf,
  isMolar,
  toothEntries,
  type Retention,
  type SurfaceName,
  type Teeth,
  type Tooth,
} from '@/dental/teeth';
import {
  CHOICE_KEYS,
  FINDINGS,
  markEach,
  nextChoice,
  REST_SOUND,
  restCommand,
  toothCommand,
  type ChartState,
  type Command,
  type Mark,
  type Outcome,
} from '@/features/visits/web';
import type { Reexamination } from '../../calls';

export interface BlindMouth extends ChartState {
  readonly values: Reexamination;
}

/** The tooth's code after a sealant mark. A finding of disease is kept. */
function codeAfterMark(
  number: number,
  tooth: Tooth | undefined,
  healthy: 'sound' | 'sealant',
): string {
  const condition = conditionOf(number, tooth?.code) ?? 'sound';
  const stays = condition !== 'sound' && condition !== 'sealant' && !isUnseen(condition);
  return codeFor(number, stays ? condition : healthy) ?? '';
}

export function isBySurface(number: number, form: ExamForm): boolean {
  return form.programme === Programme.sealant && form.buccal && isMolar(number);
}

/** Marks sealant on these surfaces, and clears it from the others. */
function seen(retention: Retention, ...names: SurfaceName[]): Mark {
  return (number, tooth, { form }) => {
    const code = codeAfterMark(number, tooth, 'sealant');
    if (!isBySurface(number, form)) {
      return names.includes('buccal') ? undefined : { code, retention };
    }
    const surfaces = Object.fromEntries(names.map((name) => [name, { retention }]));
    return summedUp({ code, surfaces });
  };
}

export function seenOn(name: SurfaceName, retention: Retention): Mark {
  return (number, tooth) =>
    summedUp({
      code: codeAfterMark(number, tooth, 'sealant'),
      surfaces: { ...tooth?.surfaces, [name]: { retention } },
    });
}

const INTACT = seen('intact', 'occlusal');

const SEEN_INTACT = toothCommand('I', ['封闭剂完好', 'Intact'], INTACT);
const SEEN_PARTLY = toothCommand('P', ['部分脱落', 'Partly lost'], seen('partlyLost', 'occlusal'));
const SEEN_NONE = toothCommand('L', ['无封闭剂', 'No sealant'], (number, tooth) => ({
  code: codeAfterMark(number, tooth, 'sound'),
}));
const REST_INTACT = restCommand('A', ['其余完好', 'Rest intact'], (teeth, context) => {
  const { targetTeeth } = context.form;
  const rest = unchartedTeeth(teeth, context).filter((number) => targetTeeth.includes(number));
  return markEach(teeth, rest, INTACT, context);
});

const BY_TOOTH = [SEEN_INTACT, SEEN_PARTLY, SEEN_NONE, REST_INTACT];
/** A groove left unmarked counts as lost, so each label says which surface it means. */
const BY_SURFACE: readonly Command<ChartState>[] = [
  toothCommand('B', ['两面均完好', 'Both intact'], seen('intact', 'occlusal', 'buccal')),
  { ...SEEN_INTACT, label: ['仅咬合面完好', 'Biting only'] },
  toothCommand('G', ['仅颊腭沟完好', 'Groove only'], seen('intact', 'buccal')),
  { ...SEEN_PARTLY, label: ['咬合面部分脱落', 'Biting partly lost'] },
  SEEN_NONE,
  { ...REST_INTACT, label: ['其余仅咬合面完好', 'Rest biting only'] },
];

export function blindCommands({ programme, buccal }: ExamForm): Command<ChartState>[] {
  const sealant = buccal ? BY_SURFACE : BY_TOOTH;
  return [...(programme === Programme.sealant ? sealant : []), REST_SOUND];
}

export function outcomeOfKey(key: string, mouth: BlindMouth): Outcome | undefined {
  const { values, context } = mouth;
  if (key === CHOICE_KEYS.absence) {
    return values.teeth
      ? undefined
      : { changes: { absence: nextChoice(absences, values.absence) } };
  }
  return [...blindCommands(context.form), ...FINDINGS].find((one) => one.key === key)?.run(mouth);
}

/** A tooth marked sound or unseen has no sealant, and a child with a chart is not absent. */
export function normalise({ teeth, absence }: Reexamination): Reexamination {
  const entries = toothEntries(teeth).map(([number, tooth]) => {
    const condition = conditionOf(number, tooth.code);
    return [number, condition === 'sound' || isUnseen(condition) ? { code: tooth.code } : tooth];
  });
  return entries.length > 0
    ? { teeth: Object.fromEntries(entries) as Teeth, absence: null }
    : { teeth: null, absence };
}

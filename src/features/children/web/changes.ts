// What each exam found changed. Programmes chart different teeth, so a tooth is compared with the
// last exam that charted it.
import { groupedBy, type Label, type Tone } from '@/config';
import { Verify } from '@/dental/case';
import { conditionOf, CONDITIONS, toothEntries, type Teeth, type Tooth } from '@/dental/teeth';
import type { PastExam } from '@/features/visits/calls';

const STATES = {
  ...CONDITIONS,
  sealant: { label: ['有封闭剂', 'Sealed'] },
  partlyLost: { label: ['封闭剂部分脱落', 'Sealant partly lost'] },
  lost: { label: ['封闭剂脱落', 'Sealant lost'] },
} as const;

type State = keyof typeof STATES;

const TONES: Partial<Record<State, Tone>> = {
  caries: 'error',
  filledWithCaries: 'error',
  missingFromCaries: 'error',
  partlyLost: 'warning',
  lost: 'warning',
};

function stateFound(number: number, { code, retention }: Tooth): State {
  const condition = conditionOf(number, code) ?? 'notRecorded';
  if (retention && (condition === 'sound' || condition === 'sealant')) {
    return retention === 'intact' ? 'sealant' : retention;
  }
  return condition;
}

function stateLeft(number: number, tooth: Tooth): State {
  const found = stateFound(number, tooth);
  return tooth.sealed || tooth.resealed ? 'sealant' : found;
}

/** Only a recheck tells how much of a sealant is left, so other exams cannot contradict it. */
function isChange(from: State, to: State): boolean {
  const isVaguer =
    (from === 'lost' && to === 'sound') || (from === 'partlyLost' && to === 'sealant');
  return from !== to && !isVaguer;
}

interface Change {
  readonly teeth: readonly number[];
  readonly from: Label;
  readonly to: Label;
  readonly tone: Tone;
}

export interface Step {
  /** Each tooth as it was last charted before this exam. */
  readonly earlier: Teeth;
  /** Whether this exam charts a tooth that an earlier one did. */
  readonly comparable: boolean;
  readonly changes: readonly Change[];
}

/** For each of the exams, earliest first. Nothing is compared with a rejected one. */
export function stepsOf(exams: readonly Pick<PastExam, 'teeth' | 'verify'>[]): Step[] {
  let known: Teeth = {};
  return exams.map(({ teeth, verify }) => {
    const earlier = known;
    const charted = toothEntries(teeth).filter((entry) => stateFound(...entry) !== 'notRecorded');
    if (verify !== Verify.rejected) {
      known = { ...known, ...Object.fromEntries(charted) };
    }
    const compared = charted.flatMap(([number, tooth]) => {
      const last = earlier[number];
      return last ? { number, from: stateLeft(number, last), to: stateFound(number, tooth) } : [];
    });
    const changed = compared.filter(({ from, to }) => isChange(from, to));
    const changes = [...groupedBy(changed, ({ from, to }) => `${from} ${to}`).values()].map(
      (alike): Change => ({
        teeth: alike.map(({ number }) => number),
        from: STATES[alike[0].from].label,
        to: STATES[alike[0].to].label,
        tone: TONES[alike[0].to] ?? 'info',
      }),
    );
    return { earlier, comparable: compared.length > 0, changes };
  });
}

// What each of the doctor's marks does to a chart.
import {
  isUnseen,
  mayBeIndicated,
  mayBeResealed,
  summedUp,
  unchartedTeeth,
  type ChartContext,
} from '@/dental/chart';
import { contradicted } from '@/dental/earlier';
import {
  codeFor,
  conditionOf,
  hasErupted,
  isMolar,
  isPrimary,
  predecessorOf,
  sealedSurfaces,
  successorOf,
  toothEntries,
  type ConditionName,
  type DeclineReason,
  type Retention,
  type SurfaceName,
  type Teeth,
  type Tooth,
} from '@/dental/teeth';

/** Gives a tooth's new record, or undefined if the mark does not apply to this tooth. */
export type Mark = (
  number: number,
  tooth: Tooth | undefined,
  context: ChartContext,
) => Tooth | undefined;

function soundCode(number: number): string {
  return codeFor(number, 'sound') ?? '';
}

/** At a revisit the finding stands beside the retention; otherwise it replaces the record. */
export function finding(name: ConditionName): Mark {
  return (number, tooth) => {
    const code = codeFor(number, name);
    if (!code || !tooth?.retention) {
      return code ? { code } : undefined;
    }
    const { resealed: _resealed, reason: _reason, ...rechecked } = tooth;
    return mayBeResealed(number, { ...tooth, code }) ? { ...tooth, code } : { ...rechecked, code };
  };
}

export const indicated: Mark = (number, _, context) => {
  const code = soundCode(number);
  return mayBeIndicated(number, code, context) ? { code, indicated: true } : undefined;
};

export function sealed(...names: SurfaceName[]): Mark {
  return (number, tooth, context) => {
    const due = indicated(number, tooth, context);
    if (!context.form.buccal || !isMolar(number)) {
      return due && !names.includes('buccal') ? { ...due, sealed: true } : undefined;
    }
    const surfaces = Object.fromEntries(names.map((name) => [name, { sealed: true }]));
    return due && summedUp({ ...due, surfaces });
  };
}

/** Records the retention of every sealed surface, or of `only` one. A finding of disease stays. */
export function retained(retention: Retention, only?: SurfaceName): Mark {
  return (number, tooth, { first }) => {
    const earlier = first?.[number];
    if (!earlier?.sealed) {
      return undefined;
    }
    const surfaces = Object.fromEntries(
      sealedSurfaces(earlier).flatMap((name) => {
        const surface = !only || name === only ? { retention } : tooth?.surfaces?.[name];
        return surface ? [[name, surface]] : [];
      }),
    );
    const found = summedUp({ code: '', ...(earlier.surfaces ? { surfaces } : { retention }) });
    const condition = conditionOf(number, tooth?.code) ?? 'sound';
    const healthy = found.retention === 'lost' ? 'sound' : 'sealant';
    const name = condition === 'sound' || condition === 'sealant' ? healthy : condition;
    return { ...found, code: codeFor(number, name) ?? '' };
  };
}

export const resealed: Mark = (number, tooth) => {
  if (!tooth || !mayBeResealed(number, tooth)) {
    return undefined;
  }
  const { reason: _reason, ...rest } = tooth;
  return { ...rest, resealed: true };
};

export function without(teeth: Teeth, number: number): Teeth {
  const { [number]: _gone, ...rest } = teeth;
  return rest;
}

/** A primary tooth and its erupted successor share one place, which goes to the one just marked. */
export function withTooth(teeth: Teeth, number: number, tooth: Tooth): Teeth {
  const next = { ...teeth, [number]: tooth };
  const [permanent, other] = isPrimary(number)
    ? [successorOf(number), successorOf(number)]
    : [number, predecessorOf(number)];
  return hasErupted(next, permanent) ? without(next, other) : next;
}

export function markEach(
  teeth: Teeth,
  numbers: number[],
  mark: Mark,
  context: ChartContext,
): Teeth {
  return numbers.reduce((all, number) => {
    const tooth = mark(number, all[number], context);
    return tooth ? withTooth(all, number, tooth) : all;
  }, teeth);
}

/** For a key that marks many teeth: where the mark would improve a tooth, its earlier finding stays. */
function markRest(teeth: Teeth, numbers: number[], mark: Mark, context: ChartContext): Teeth {
  return numbers.reduce((all, number) => {
    const tooth = mark(number, all[number], context);
    const earlier = tooth && !all[number] && contradicted(number, tooth.code, context.baseline);
    if (!earlier) {
      return tooth ? withTooth(all, number, tooth) : all;
    }
    const found = { code: earlier.code };
    const retention = isUnseen(earlier.condition) ? 'lost' : tooth.retention;
    const rechecked = retention && retained(retention)(earlier.number, found, context);
    return withTooth(all, earlier.number, rechecked ?? found);
  }, teeth);
}

/** Leaves out the teeth sealed before: “sound” would say nothing of their sealant. */
export function restSound(teeth: Teeth, context: ChartContext): Teeth {
  const rest = unchartedTeeth(teeth, context).filter((number) => !context.first?.[number]?.sealed);
  return markRest(teeth, rest, finding('sound'), context);
}

export function restIntact(teeth: Teeth, context: ChartContext): Teeth {
  return markRest(teeth, unchartedTeeth(teeth, context), retained('intact'), context);
}

/** Seals the target teeth that are uncharted or to be sealed. */
export function restSealed(teeth: Teeth, context: ChartContext): Teeth {
  const due = toothEntries(teeth).filter(
    ([, tooth]) => tooth.indicated && !tooth.sealed && !tooth.reason,
  );
  const rest = [...unchartedTeeth(teeth, context), ...due.map(([number]) => number)];
  return markRest(teeth, rest, sealed('occlusal'), context);
}

/** Gives each of these teeth the reason why it was not sealed, or takes it away. */
export function withReason(teeth: Teeth, numbers: number[], reason: DeclineReason | null): Teeth {
  return Object.fromEntries(
    toothEntries(teeth).map(([number, tooth]) => {
      const { reason: _earlier, ...rest } = tooth;
      return [number, numbers.includes(number) ? { ...rest, ...(reason && { reason }) } : tooth];
    }),
  );
}

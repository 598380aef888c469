// What the doctors recorded of each invented child.
import { Programme } from '../../dental/form';
import type { Teeth } from '../../dental/teeth';
import type { Values } from '../../engine/core/resource';
import type { Model } from '../../features/visits/calls';
import {
  primaryFindings,
  revisitFindings,
  sealantFindings,
  type Random,
  type Sealing,
} from './children';

export interface Day {
  readonly random: Random;
  readonly model: Model;
  readonly pathogenIds: readonly number[];
  /** The visit is still going on, so some treatments are yet to be done. */
  readonly underWay: boolean;
}

export function consentOf({ random, model }: Day): Values {
  return { consent: random() < 0.94 ? 'given' : 'refused', consentDate: model.startDate };
}

function treatmentOf({ random, underWay }: Day, consent: unknown): Sealing {
  if (consent !== 'given') {
    return 'noConsent';
  }
  const draw = random();
  return draw < 0.04 ? 'uncooperative' : underWay && draw > 0.75 ? 'due' : 'done';
}

function findingsOf(day: Day, treatment: Sealing, first?: Teeth | null): Values {
  const { random, model } = day;
  if (model.type === Programme.sealant) {
    return { teeth: first ? revisitFindings(random, first) : sealantFindings(random, treatment) };
  }
  return {
    teeth: first ?? primaryFindings(random),
    fluorideApplied: treatment === 'done',
    fluorideMethod: 1,
    fluorideReason: treatment === 'done' || treatment === 'due' ? null : treatment,
  };
}

/** `first` is the first visit's chart, at a revisit. */
export function examOf(day: Day, consent: unknown, first?: Teeth | null): Values {
  const { random, model, pathogenIds } = day;
  if (random() < 0.04) {
    return { absence: 'leave' };
  }
  const doctor = (): number | undefined =>
    model.doctorIds[Math.floor(random() * model.doctorIds.length)];
  return {
    ...findingsOf(day, treatmentOf(day, consent), first),
    examinerId: doctor(),
    examDate: model.startDate,
    operatorId: doctor(),
    treatmentDate: model.startDate,
    pathogenIds: pathogenIds.filter(() => random() < 0.08),
  };
}

// Invented children, and what the doctors recorded of each. The same seed gives the same ones.
import { addDays } from '@/config';
import { Programme } from '@/dental/form';
import {
  codeFor,
  FIRST_MOLARS,
  isMolar,
  PRIMARY_TEETH,
  type ConditionName,
  type Teeth,
  type Tooth,
} from '@/dental/teeth';
import { idCardCheckDigit } from '@/engine/core/formats';
import type { Values } from '@/engine/core/resource';
import type { Model } from '@/features/visits/calls';
import { childName, demoPhone } from './people';

/** Gives numbers from 0 up to 1. */
export type Random = () => number;

/** The Park–Miller generator. */
export function seeded(seed: number): Random {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

const SERIALS_PER_AREA = 365 * 500;

/** Different for each serial number below 18 million. No district has a code that ends in 99. */
export function child(serial: number, birthYear: number): Values {
  const birthDate = addDays(`${birthYear}-01-01`, (serial * 149) % 365);
  const sequence = (Math.floor(serial / 365) % 500) * 2 + (serial % 2);
  const digits = `33${String(1 + (Math.floor(serial / SERIALS_PER_AREA) % 99)).padStart(2, '0')}99${birthDate.replaceAll('-', '')}${String(sequence).padStart(3, '0')}`;
  const gender = 1 - (serial % 2);
  return {
    name: childName(serial, gender),
    gender,
    birthDate,
    idCard: serial % 23 === 0 ? null : digits + idCardCheckDigit(digits),
    guardianPhone: serial % 11 === 0 ? null : demoPhone(100_000 + serial),
  };
}

function found(tooth: number, condition: ConditionName): Tooth {
  return { code: codeFor(tooth, condition) ?? '' };
}

type Sealing = 'done' | 'due' | 'uncooperative' | 'noConsent';

function sealantFindings(random: Random, sealing: Sealing): Teeth {
  const outcome = {
    done: { sealed: true },
    due: {},
    uncooperative: { reason: 'uncooperative' },
    noConsent: { reason: 'noConsent' },
  } as const;
  const toothFor = (tooth: number, draw: number): Tooth =>
    draw < 0.68
      ? { ...found(tooth, 'sound'), indicated: true, ...outcome[sealing] }
      : found(
          tooth,
          draw < 0.8 ? 'sound' : draw < 0.92 ? 'unerupted' : draw < 0.98 ? 'caries' : 'filled',
        );
  return Object.fromEntries(FIRST_MOLARS.map((tooth) => [tooth, toothFor(tooth, random())]));
}

function revisitFindings(random: Random, first: Teeth): Teeth {
  const toothFor = (tooth: number, draw: number): Tooth => {
    if (!first[tooth]?.sealed) {
      return { code: first[tooth]?.code ?? '9' };
    }
    return draw < 0.89
      ? { ...found(tooth, 'sealant'), retention: 'intact' }
      : {
          ...found(tooth, 'sound'),
          retention: draw < 0.95 ? 'partlyLost' : 'lost',
          resealed: draw < 0.98,
        };
  };
  return Object.fromEntries(FIRST_MOLARS.map((tooth) => [tooth, toothFor(tooth, random())]));
}

/** About half of the children have caries, mostly in the molars. */
function primaryFindings(random: Random): Teeth {
  const risk = random() < 0.5 ? 0 : 0.3;
  const toothFor = (tooth: number, draw: number): Tooth => {
    const chance = isMolar(tooth) ? risk : risk / 4;
    return found(tooth, draw < chance * 0.85 ? 'caries' : draw < chance ? 'filled' : 'sound');
  };
  return Object.fromEntries(PRIMARY_TEETH.map((tooth) => [tooth, toothFor(tooth, random())]));
}

export interface Day {
  readonly random: Random;
  readonly model: Model;
  readonly pathogenIds: readonly number[];
  /** The school visit is still going on, so some treatments are yet to be done. */
  readonly underWay: boolean;
}

export function inventConsent({ random, model }: Day): Values {
  return { consent: random() < 0.94 ? 'given' : 'refused', consentDate: model.startDate };
}

function inventTreatment({ random, underWay }: Day, consent: unknown): Sealing {
  if (consent !== 'given') {
    return 'noConsent';
  }
  const draw = random();
  return draw < 0.04 ? 'uncooperative' : underWay && draw > 0.75 ? 'due' : 'done';
}

function inventFindings(day: Day, treatment: Sealing, first?: Teeth | null): Values {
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
export function inventExam(day: Day, consent: unknown, first?: Teeth | null): Values {
  const { random, model, pathogenIds } = day;
  if (random() < 0.04) {
    return { absence: 'leave' };
  }
  const doctor = (): number | undefined =>
    model.doctorIds[Math.floor(random() * model.doctorIds.length)];
  return {
    ...inventFindings(day, inventTreatment(day, consent), first),
    examinerId: doctor(),
    examDate: model.startDate,
    operatorId: doctor(),
    treatmentDate: model.startDate,
    pathogenIds: pathogenIds.filter(() => random() < 0.08),
  };
}

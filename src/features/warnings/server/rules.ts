// The warning rules: their defaults, and what each finds to be true on a given day.
import { daysBetween } from '@/config';
import type { CountName } from '@/dental/counts';
import { Programme } from '@/dental/form';
import {
  completionRatio,
  indicatorRatio,
  indicatorTargets,
  isBelow,
  ratioValue,
  type IndicatorName,
  type Ratio,
} from '@/dental/indicators';
import { yearGone } from '@/dental/schedule';
import {
  kindLabel,
  WARNING_KINDS,
  WARNINGS,
  type Figures,
  type WarningKind,
} from '@/dental/warnings';
import { parseField } from '@/engine/core/parse';
import type { RowOf } from '@/engine/core/resource';
import {
  addMany,
  eachChange,
  readAll,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { refuseField } from '@/engine/server/refusal';
import type { AwaitedRevisit, CountedModel, QuotaDone } from '@/features/statistics/server';
import type { supervision } from '@/resources/supervision';
import { thresholdFieldOf, warningRule } from '@/resources/warningRule';
import type { Warning, WarningRule } from '../calls';

/** Gives each kind that has no rule yet its default one. */
export async function addMissingRules(context: Context): Promise<void> {
  const present = new Set((await readAll(context, warningRule)).map(({ kind }) => kind));
  const missing = WARNING_KINDS.filter((kind) => !present.has(kind));
  await addMany(
    context,
    warningRule,
    missing.map((kind) => ({ kind, name: kindLabel(kind)[0], ...WARNINGS[kind].defaults })),
  );
}

export const warningRuleBehaviour: Behaviour<typeof warningRule> = {
  complete: eachChange((_context, { values }) => {
    const { problem } = parseField(thresholdFieldOf(values.kind), values.threshold);
    refuseField(warningRule.fields, 'threshold', problem);
    return values;
  }),
};

export interface Programmes {
  readonly day: string;
  readonly models: readonly CountedModel[];
  readonly revisits: readonly AwaitedRevisit[];
  readonly quotas: readonly QuotaDone[];
  /** Those that are not yet corrected and closed. */
  readonly supervisions: readonly RowOf<typeof supervision>[];
}

type Subject = Pick<
  Warning,
  | 'name'
  | 'hospitalId'
  | 'modelTypeId'
  | 'year'
  | 'yearType'
  | 'edition'
  | 'modelId'
  | 'quotaId'
  | 'regionCode'
  | 'supervisionId'
>;

export type Finding = Subject &
  Figures & { readonly kind: WarningKind; readonly condition: string };

/** Finds where a rule's threshold is crossed, whatever the size of the sample. */
type Judge = (programmes: Programmes, threshold: number | null) => (Subject & Figures)[];

function toSubject(row: CountedModel | QuotaDone, ids: Partial<Subject>): Subject {
  const { name, hospitalId, modelTypeId, year, edition } = row;
  const none = {
    yearType: null,
    modelId: null,
    quotaId: null,
    regionCode: null,
    supervisionId: null,
  };
  return { name: name ?? '', hospitalId, modelTypeId, year, edition, ...none, ...ids };
}

function modelSubject(row: CountedModel): Subject {
  return toSubject(row, { modelId: row.id, yearType: row.yearType });
}

function endedModels({ models, day }: Programmes): CountedModel[] {
  return models.filter(({ endDate }) => endDate < day);
}

function shortfall(subject: Subject, ratio: Ratio, threshold: number): (Subject & Figures)[] {
  const { numerator, denominator: sample } = ratio;
  return isBelow(ratio, threshold)
    ? [{ ...subject, figure: ratioValue(ratio) ?? 0, threshold, numerator, sample }]
    : [];
}

function lowRate(name: IndicatorName): Judge {
  return (programmes, threshold) =>
    endedModels(programmes).flatMap((each) =>
      shortfall(
        modelSubject(each),
        indicatorRatio(name, each.counts),
        threshold ?? indicatorTargets(each.modelType)[name] ?? 0,
      ),
    );
}

function overdue(programme: number): Judge {
  return ({ revisits, day }, allowed) =>
    revisits
      .filter(({ first }) => first.type === programme)
      .map(({ first, dueOn, children }) => ({
        ...modelSubject(first),
        figure: daysBetween(dueOn, day),
        threshold: allowed ?? 0,
        numerator: null,
        sample: children,
      }))
      .filter(({ figure, threshold }) => figure > threshold);
}

function countReaches(
  count: CountName,
  among: CountName,
  judged: (programmes: Programmes) => readonly CountedModel[],
): Judge {
  return (programmes, least) =>
    judged(programmes)
      .map((each) => ({
        ...modelSubject(each),
        figure: each.counts[count],
        threshold: least ?? 1,
        numerator: null,
        // A transferred child's teeth are to be resealed here, though they were rechecked elsewhere.
        sample: Math.max(each.counts[among], each.counts[count]),
      }))
      .filter(({ figure, threshold }) => figure >= threshold);
}

const quotaBehind: Judge = ({ quotas, day }, lag) =>
  quotas.flatMap((row) => {
    const least = (ratioValue(yearGone(row.year, day)) ?? 0) - (lag ?? 0);
    const completion = completionRatio(row.done, row.amount);
    const subject = toSubject(row, { quotaId: row.id, regionCode: row.regionCode });
    return shortfall(subject, completion, Number(least.toFixed(2)));
  });

const lowAgreement: Judge = ({ supervisions, models }, most) => {
  const threshold = most ?? 0;
  return supervisions.flatMap(({ id, modelId, kappa, comparedTeeth }) => {
    const checked =
      kappa !== null && kappa <= threshold && models.find((each) => each.id === modelId);
    const figures = { figure: kappa ?? 0, threshold, numerator: null, sample: comparedTeeth ?? 0 };
    return checked ? [{ ...modelSubject(checked), supervisionId: id, ...figures }] : [];
  });
};

const JUDGES: Readonly<Record<WarningKind, Judge>> = {
  intactRate: lowRate('intactRate'),
  sealingRate: lowRate('sealingRate'),
  consentedExamRate: lowRate('consentedExamRate'),
  revisitOverdue: overdue(Programme.sealant),
  secondFluorideOverdue: overdue(Programme.fluoride),
  lostSealant: countReaches('toResealTeeth', 'recheckedTeeth', endedModels),
  quotaBehind,
  lowAgreement,
  highRisk: countReaches('highRiskChildren', 'examined', ({ models }) => models),
};

export function applyRules(rules: readonly WarningRule[], programmes: Programmes): Finding[] {
  return rules.flatMap(({ kind, threshold, minSample }) =>
    JUDGES[kind](programmes, threshold)
      .filter(({ sample }) => sample >= minSample)
      .map((found) => ({
        ...found,
        kind,
        condition: `${kind} ${found.supervisionId ?? found.quotaId ?? found.modelId}`,
      })),
  );
}

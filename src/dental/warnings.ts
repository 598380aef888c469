// The kinds of warning: what each is called, whose it is, and how its rule and its figures read.
import { enumeration, findChoice, Role, type Label } from '@/config';
import { HIGH_RISK_PRIMARY_TEETH, type CountName } from './counts';
import { INDICATORS, ratioText } from './indicators';
import { KAPPA, kappaText } from './kappa';

/** The gravest first. */
export const warningKinds = enumeration(
  ['intactRate', '完好率未达标', 'Low intact rate', 'error'],
  ['sealingRate', '封闭率未达标', 'Low sealing rate', 'error'],
  ['consentedExamRate', '检查率未达标', 'Low exam rate', 'error'],
  ['lowAgreement', '督导一致性低', 'Low supervisor agreement', 'error'],
  ['revisitOverdue', '复查逾期', 'Revisit overdue', 'warning'],
  ['secondFluorideOverdue', '二次涂氟逾期', 'Second fluoride overdue', 'warning'],
  ['quotaBehind', '任务进度滞后', 'Quota behind schedule', 'warning'],
  ['lostSealant', '脱落未重新封闭', 'Lost sealant not redone', 'info'],
  ['highRisk', '高风险儿童', 'Children at high risk', 'info'],
);

export type WarningKind = (typeof warningKinds)[number]['value'];

export const warningStatuses = enumeration(
  ['open', '待处理', 'Open', 'warning'],
  ['handled', '已处理', 'Handled', 'success'],
  ['cleared', '已解除', 'Cleared', 'neutral'],
);

/** What a warning says. `figure` is in the unit of `threshold`, and is drawn from `sample`. */
export type Figures = {
  readonly figure: number;
  readonly threshold: number;
  /** Of a percentage, whose denominator is the sample. */
  readonly numerator: number | null;
  readonly sample: number;
};

interface RuleSettings {
  readonly threshold: number | null;
  readonly minSample: number;
}

interface Definition {
  /** Those who are told, and who handle it. A super admin may handle any. */
  readonly responsible: readonly Role[];
  /** A null threshold stands for the model type's target, which only rates have. */
  readonly defaults: RuleSettings;
  readonly limits: { readonly min: number; readonly max: number; readonly decimals: number };
  /** The count whose cases it is about. Other kinds lead to statistics or to their supervision. */
  readonly cases?: CountName;
  readonly rule: (threshold: number | null, minSample: number) => Label;
  readonly statement: (figures: Figures) => Label;
}

const MANAGERS = [Role.areaAdmin, Role.hospitalAdmin];
const CLINICIANS = [Role.hospitalAdmin, Role.doctor];
const PERCENT = { min: 0, max: 100, decimals: 2 };
const COUNT = { min: 1, max: 100_000, decimals: 0 };

function share({ numerator, sample }: Figures): Label {
  const percent = ratioText({ numerator: numerator ?? 0, denominator: sample });
  return [`${percent}（${numerator}/${sample}）`, `${percent} (${numerator}/${sample})`];
}

function rate(
  name: WarningKind & keyof typeof INDICATORS,
  [zhSample, enSample]: Label,
): Definition {
  const [zh, en] = INDICATORS[name].label;
  return {
    responsible: MANAGERS,
    defaults: { threshold: null, minSample: 20 },
    limits: PERCENT,
    rule: (threshold, least) => [
      `模型结束后，${zh}低于${threshold === null ? '模型类型的目标' : ` ${threshold}%`}，且${zhSample}不少于 ${least}`,
      `${en} is below ${threshold === null ? "the model type's target" : `${threshold}%`} after a model ends, with ${least} or more ${enSample}`,
    ],
    statement: (figures) => [
      `${zh} ${share(figures)[0]}，低于 ${figures.threshold}%`,
      `${en} is ${share(figures)[1]}, below ${figures.threshold}%`,
    ],
  };
}

function overdue([zh, en]: Label, [zhTreated, enTreated]: Label): Definition {
  return {
    responsible: MANAGERS,
    defaults: { threshold: 30, minSample: 1 },
    limits: { min: 0, max: 365, decimals: 0 },
    cases: 'dueForRevisit',
    rule: (days, least) => [
      `${zh}到期超过 ${days} 天仍未开始，且${zhTreated}儿童不少于 ${least} 名`,
      `${en} is more than ${days} days late and has not begun, with ${least} or more children ${enTreated}`,
    ],
    statement: ({ figure, threshold, sample }) => [
      `${zh}已逾期 ${figure} 天（宽限 ${threshold} 天），涉及 ${sample} 名儿童`,
      `${en} is overdue. Days late: ${figure} (${threshold} allowed); children waiting: ${sample}`,
    ],
  };
}

export const WARNINGS: Readonly<Record<WarningKind, Definition>> = {
  intactRate: rate('intactRate', ['复查牙数', 'teeth rechecked']),
  sealingRate: rate('sealingRate', ['适应证人数', 'children indicated']),
  consentedExamRate: rate('consentedExamRate', ['同意人数', 'children consenting']),
  revisitOverdue: overdue(['复查', 'The revisit'], ['已封闭', 'sealed']),
  secondFluorideOverdue: overdue(['第二次涂氟', 'The second application'], ['已涂氟', 'treated']),
  lostSealant: {
    responsible: CLINICIANS,
    defaults: { threshold: 1, minSample: 1 },
    limits: COUNT,
    cases: 'toResealTeeth',
    rule: (teeth, least) => [
      `复查结束后，封闭剂脱落而未重新封闭的牙达到 ${teeth} 颗，且复查牙数不少于 ${least}`,
      `${teeth} or more teeth have lost sealant and are not resealed after a revisit ends, with ${least} or more rechecked`,
    ],
    statement: ({ figure, threshold, sample }) => [
      `复查的 ${sample} 颗牙中，${figure} 颗脱落后未重新封闭（阈值 ${threshold}）`,
      `Teeth that lost sealant and are not resealed: ${figure} of ${sample} (threshold ${threshold})`,
    ],
  },
  quotaBehind: {
    responsible: MANAGERS,
    defaults: { threshold: 20, minSample: 1 },
    limits: PERCENT,
    rule: (points, least) => [
      `任务完成率落后于学年时间进度超过 ${points} 个百分点，且任务量不少于 ${least}`,
      `Completion is more than ${points} points behind the share of the school year gone, with a quota of ${least} or more`,
    ],
    statement: (figures) => [
      `任务完成率 ${share(figures)[0]}，按进度至少应为 ${figures.threshold}%`,
      `Completion is ${share(figures)[1]}, and should be at least ${figures.threshold}% by now`,
    ],
  },
  lowAgreement: {
    responsible: MANAGERS,
    defaults: { threshold: KAPPA.failing, minSample: 20 },
    limits: { min: 0, max: 1, decimals: 2 },
    rule: (kappa, least) => [
      `督导的 Kappa 值不高于 ${kappa}，且比对牙数不少于 ${least}`,
      `A supervision's kappa is ${kappa} or less, with ${least} or more teeth compared`,
    ],
    statement: ({ figure, threshold, sample }) => [
      `Kappa 值 ${kappaText(figure)}（比对 ${sample} 颗牙），未高于 ${threshold}`,
      `Kappa is ${kappaText(figure)} over ${sample} teeth, not above ${threshold}`,
    ],
  },
  highRisk: {
    responsible: CLINICIANS,
    defaults: { threshold: 1, minSample: 1 },
    limits: COUNT,
    cases: 'highRiskChildren',
    rule: (children, least) => [
      `第一恒磨牙有龋或乳牙龋坏 ${HIGH_RISK_PRIMARY_TEETH} 颗及以上的儿童达到 ${children} 名，且检查人数不少于 ${least}`,
      `${children} or more children have decay in a first permanent molar or in ${HIGH_RISK_PRIMARY_TEETH} or more primary teeth, with ${least} or more examined`,
    ],
    statement: ({ figure, threshold, sample }) => [
      `受检的 ${sample} 名儿童中，${figure} 名为龋高风险（阈值 ${threshold}）`,
      `Children at high risk of caries: ${figure} of ${sample} examined (threshold ${threshold})`,
    ],
  },
};

export const WARNING_KINDS = warningKinds.map(({ value }) => value);

export function kindLabel(kind: WarningKind): Label {
  return findChoice(warningKinds, kind)?.label ?? [kind, kind];
}

/** The figure against its threshold, as a sentence. */
export function warningStatement(warning: Figures & { readonly kind: WarningKind }): Label {
  return WARNINGS[warning.kind].statement(warning);
}

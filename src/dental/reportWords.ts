import { fluorideMethods, joinWithCommas, labelOf, labelsOf, verbatim, type Label } from '@/config';
import { contraindications } from './case';
import { teethAwaitingTreatment } from './chart';
import { toothName } from './describe';
import { Programme, Round } from './form';
import type { Report } from './report';
import {
  conditionOf,
  declineReasons,
  teethCounting,
  teethWhere,
  toothEntries,
  type Teeth,
} from './teeth';

/** More teeth than this are given by number, for the reader to find in the chart. */
const MOST_NAMED = 4;

function named(teeth: readonly number[]): Label {
  return joinWithCommas(
    teeth.map((number): Label => {
      const [zh, en] = toothName(number);
      return teeth.length > MOST_NAMED
        ? verbatim(String(number))
        : [`${zh}（${number}）`, `${en.toLowerCase()} (${number})`];
    }),
  );
}

/** A sentence about some teeth, or none if there are none. */
function about(teeth: readonly number[], [zh, en]: Label): Label[] {
  const [zhNames, enNames] = named(teeth);
  const count = `${teeth.length} ${teeth.length === 1 ? 'tooth' : 'teeth'}`;
  return teeth.length > 0
    ? [[`${teeth.length} 颗牙${zh}：${zhNames}。`, `${count} ${en}: ${enNames}.`]]
    : [];
}

function withCode(teeth: Teeth, ...conditions: unknown[]): number[] {
  return teethWhere(teeth, ({ code }, number) => conditions.includes(conditionOf(number, code)));
}

export interface Headline {
  readonly tone: 'good' | 'attention' | 'plain';
  readonly text: Label;
}

/** It claims nothing of teeth that the doctor did not look at. */
export function reportHeadline({ teeth, wholeMouth }: Report): Headline {
  const decayed = teethCounting(teeth, 'decayed').length;
  if (decayed > 0) {
    const count = decayed === 1 ? '1 tooth has' : `${decayed} teeth have`;
    const text: Label = [
      `发现 ${decayed} 颗蛀牙，请尽快就诊`,
      `${count} decay. See a dentist soon`,
    ];
    return { tone: 'attention', text };
  }
  if (withCode(teeth, 'unerupted', 'notRecorded').length === toothEntries(teeth).length) {
    return {
      tone: 'plain',
      text: [
        '要查的牙还没长出，或本次未能检查',
        'The teeth are not in yet, or could not be checked',
      ],
    };
  }
  return {
    tone: 'good',
    text:
      wholeMouth && withCode(teeth, 'notRecorded').length === 0
        ? ['没有发现蛀牙', 'No decay was found']
        : ['检查过的牙没有发现蛀牙', 'No decay was found in the teeth checked'],
  };
}

const DECLINED: Readonly<Record<NonNullable<Report['declined']>, Label>> = {
  refused: ['家长未同意', 'no consent'],
  withdrawn: ['家长已撤回同意', 'consent withdrawn'],
};

export function treatmentName(programme: number): Label {
  return programme === Programme.fluoride ? ['涂氟', 'fluoride'] : ['窝沟封闭', 'fissure sealant'];
}

/** What a guardian who refused or withdrew is told, in a report, a letter or a message. */
export function declinedWords([zh, en]: Label): Label {
  return [
    `按您的意见，我们不会再为孩子安排${zh}。如改变主意，请联系学校或检查医院，重新签署知情同意书。`,
    `As you asked, we will not give your child ${en} from now on. If you change your mind, ask the school or the examining hospital for a new consent slip.`,
  ];
}

function sealantSummary({ teeth, declined }: Report): Label[] {
  const why = declined && DECLINED[declined];
  const kept = (retention: string): number[] =>
    teethWhere(teeth, (tooth) => tooth.retention === retention);
  const sentences = [
    ...about(
      teethWhere(teeth, ({ sealed }) => sealed),
      ['本次做了窝沟封闭', 'sealed this time'],
    ),
    ...about(kept('intact'), ['的封闭剂完好', 'with the sealant intact']),
    ...about(kept('partlyLost'), ['的封闭剂部分脱落', 'with the sealant partly lost']),
    ...about(kept('lost'), ['的封闭剂已脱落', 'with the sealant lost']),
    ...about(
      teethWhere(teeth, ({ resealed }) => resealed),
      ['已重新封闭', 'sealed again'],
    ),
    ...about(teethAwaitingTreatment(teeth), ['适合封闭，还没有做', 'still to be sealed']),
    ...declineReasons.flatMap(({ value, label: [zh, en] }) =>
      about(
        teethWhere(teeth, ({ reason }) => reason === value),
        why && value === 'noConsent'
          ? [`适合封闭，但不会做（${why[0]}）`, `suitable but not to be sealed (${why[1]})`]
          : [`适合封闭，但本次未做（${zh}）`, `suitable but not sealed (${en.toLowerCase()})`],
      ),
    ),
  ];
  return sentences.length > 0
    ? sentences
    : [['本次没有适合封闭的牙。', 'No tooth was suitable for sealing this time.']];
}

function fluorideSummary(report: Report): Label {
  if (report.fluorideApplied) {
    const [zh, en] = labelOf(fluorideMethods, report.fluorideMethod);
    return [`本次已涂氟（${zh}）。`, `Fluoride was applied (${en.toLowerCase()}).`];
  }
  const { declined, fluorideReason } = report;
  const [zh, en] = joinWithCommas([
    ...labelsOf(contraindications, report.contraindications),
    ...(declined && !fluorideReason
      ? [DECLINED[declined]]
      : labelsOf(declineReasons, [fluorideReason])),
  ]);
  return report.interim
    ? ['还没有涂氟。', 'Fluoride has not been applied yet.']
    : [`本次未涂氟（${zh}）。`, `Fluoride was not applied (${en.toLowerCase()}).`];
}

/** What was found and what was done, a sentence each. */
export function reportSummary(report: Report): Label[] {
  const { teeth } = report;
  return [
    ...about(teethCounting(teeth, 'decayed'), ['有蛀牙（龋齿）', 'with decay']),
    ...about(teethCounting(teeth, 'filled'), ['以前补过', 'filled earlier']),
    ...about(teethCounting(teeth, 'missing'), ['因蛀牙缺失', 'lost to decay']),
    ...about(withCode(teeth, 'unerupted'), ['还没长出', 'not in yet']),
    ...(report.programme === Programme.fluoride
      ? [fluorideSummary(report)]
      : sealantSummary(report)),
  ];
}

function isTreated({ teeth, fluorideApplied }: Report): boolean {
  return fluorideApplied || teethWhere(teeth, (tooth) => tooth.sealed || tooth.resealed).length > 0;
}

function nextVisit(report: Report): Label {
  const months = report.revisitMonths;
  const later = `in about ${months} ${months === 1 ? 'month' : 'months'}`;
  if (!isTreated(report) || report.declined || report.yearType === Round.revisit) {
    return [
      '请每半年带孩子做一次口腔检查。',
      'Take your child for a dental check every six months.',
    ];
  }
  return report.programme === Programme.fluoride
    ? [`约 ${months} 个月后再涂一次氟。`, `The next fluoride application is due ${later}.`]
    : [`约 ${months} 个月后复查封闭剂是否还在。`, `The sealant should be checked ${later}.`];
}

function whereToGo({ hospitalName, hospitalTelephone, campus }: Report): Label {
  const [address, telephone] = [campus?.address, campus?.telephone ?? hospitalTelephone];
  const place = [hospitalName, campus?.name].filter(Boolean).join(' ');
  const zh = [
    `可到 ${place} 就诊`,
    address && `地址：${address}`,
    telephone && `电话：${telephone}`,
  ];
  const en = [`You can go to ${place}`, address, telephone && `telephone ${telephone}`];
  return [
    `${zh.filter(Boolean).join('，')}。也可就近治疗。`,
    `${en.filter(Boolean).join(', ')}, or to a dentist near you.`,
  ];
}

/** What to do next, the most pressing first. A pathogen's advice is in the words it was written in. */
export function reportAdvice(report: Report): Label[] {
  const { teeth } = report;
  const sealant = report.programme === Programme.sealant;
  const when = (holds: unknown, advice: Label): Label[] => (holds ? [advice] : []);
  return [
    ...when(teethCounting(teeth, 'decayed').length, [
      '蛀牙不会自己长好，乳牙也一样。请尽快带孩子到口腔科治疗。',
      'Decay does not heal by itself, even in baby teeth. Take your child to a dentist soon.',
    ]),
    ...when(teethCounting(teeth, 'decayed').length, whereToGo(report)),
    ...when(report.declined, declinedWords(treatmentName(report.programme))),
    ...when(teethWhere(teeth, ({ reason }) => reason).length, [
      '本次没有封闭的牙，可以到口腔科补做。',
      'A dentist can still seal the teeth that were left unsealed.',
    ]),
    ...when(sealant && withCode(teeth, 'unerupted').length, [
      '还没长出的磨牙，长出后请医生看看是否需要封闭。',
      'When the remaining molars come in, ask a dentist whether to seal them.',
    ]),
    ...when(report.contraindications.length, [
      '以后涂氟前，请先把孩子的健康情况告诉医生。',
      "Tell the dentist about your child's health before any fluoride is applied.",
    ]),
    ...report.pathogens.map(({ name, advice }): Label =>
      advice
        ? [`${name}：${advice}`, `${name}: ${advice}`]
        : [`请留意：${name}。`, `Take note: ${name}.`],
    ),
    nextVisit(report),
  ];
}

/** For an untreated child the aftercare is only for later, and not at all without consent. */
export function aftercareHeading(report: Report): Label | undefined {
  if (isTreated(report)) {
    return ['注意事项', 'Aftercare'];
  }
  return report.declined
    ? undefined
    : ['以后接受治疗时的注意事项', 'Aftercare, for when treatment is given'];
}

// Arranges figures into a page: its table, headlines, charts and notes.
import type { Label } from '@/config';
import { isSealantRevisit, Programme, Round } from '@/dental/form';
import type { Work } from '../calls';
import type { Filter } from './address';
import { CARIES, NOT_PER_DOCTOR, PROGRESS, REFERRALS, roundContents } from './contents';
import {
  applications,
  BOTH_ROUNDS,
  distinctChildren,
  qualified,
  quotaFigures,
  roundFigure,
  roundName,
  teethCounted,
  workFigure,
  type Figure,
  type FigureName,
  type ModelTypeFacts,
} from './figures';

/** Figures under one header. */
export interface Section {
  readonly label: Label;
  readonly figures: readonly Figure[];
}

export interface Layout {
  readonly sections: readonly Section[];
  readonly headlines: readonly Figure[];
  /** The bar charts on offer, each comparing the table's rows. */
  readonly charts: readonly Section[];
  /** Counts to chart by month. */
  readonly trend: readonly Figure[];
  /** Caveats, shown under the charts and in the export. */
  readonly notes: readonly Label[];
}

const NOTES = {
  person: [
    '检查及其结果计入检查医生；每颗牙的封闭及其日后的保留情况计入封闭该牙的医生，涂氟计入操作医生。分几次封闭的儿童只计一人，计入第一次的医生。',
    'Exams and their findings belong to the examiner, and fluoride to the operator. Each tooth, and how its sealant later held, belongs to whoever sealed it. A child sealed in several sittings counts once, for the first.',
  ],
  sealedBefore: [
    '往年封闭过的牙再次封闭，计为重新封闭，不计入适应证、封闭牙数和任务完成量。',
    'A tooth that was sealed in an earlier year counts as resealed: not as indicated or sealed, nor toward the quota.',
  ],
  sealedOnly: [
    '窝沟封闭复查只含封闭过的儿童，其患龋情况不能代表全体儿童。',
    'A sealant revisit has only children who were sealed, so its caries figures are not those of all children.',
  ],
  visits: [
    '工作量按人次计。学校数和天数已去重，各行之和可能大于合计。',
    'Workload counts visits. Schools and days are counted once, so the rows may add up to more than the total.',
  ],
  quota: [
    '任务量按其指定的地区汇总，未指定地区或指定上级地区的单列一行；完成量计入工作实际所在地区，不论有无任务，为全年两轮之和（涂氟按儿童去重），不随学校、日期和审核筛选变化。',
    'A quota counts in the region that it names; those with no region, or a wider one, have their own line. Done counts where the work was done, with or without a quota. It covers both rounds of the whole year (distinct children for fluoride), whatever the school, date and review filters.',
  ],
  distinct: [
    '设置了开始日期时，第一次涂氟可能不在范围内，因此不显示去重人数。',
    'With a start date, a first application may be left out, so distinct children are not shown.',
  ],
} as const satisfies Record<string, Label>;

const only = <Item>(condition: boolean, ...items: Item[]): Item[] => (condition ? items : []);
const singleSection = (figure: Figure): Section => ({
  label: qualified(figure.label, figure.qualifier),
  figures: [figure],
});

/** Adds the round's name to a figure's qualifier. */
export function withRoundName(figure: Figure, round: number): Figure {
  const [[zh, en], more] = [roundName(round), figure.qualifier];
  return { ...figure, qualifier: more ? [`${zh}，${more[0]}`, `${en}, ${more[1]}`] : [zh, en] };
}

/** One round's figures. Where rows are per doctor, it drops those that make no sense for one doctor. */
export function roundFigures(
  names: readonly FigureName[],
  round: number,
  facts: ModelTypeFacts,
  perDoctor: boolean,
): Figure[] {
  return names
    .filter((name) => !perDoctor || !NOT_PER_DOCTOR.includes(name))
    .map((name) => ({
      ...roundFigure(name, round, facts),
      qualifier: CARIES[1].includes(name) ? teethCounted(facts) : undefined,
    }));
}

/** Each round's main work count, for the monthly chart of a page that shows both rounds. */
function workByMonth(rounds: readonly number[], facts: ModelTypeFacts): Figure[] {
  return rounds.map((round) =>
    withRoundName(roundFigure(roundContents(facts.programme, round).trend[1], round, facts), round),
  );
}

export function roundLayout(round: number, facts: ModelTypeFacts, perDoctor: boolean): Layout {
  const { topics, headlines, charts, trend } = roundContents(facts.programme, round);
  const figures = (names: readonly FigureName[]): Figure[] =>
    roundFigures(names, round, facts, perDoctor);
  const caries = [qualified(CARIES[0], teethCounted(facts)), CARIES[1]] as const;
  const sealantRevisit = isSealantRevisit({ type: facts.programme, yearType: round });
  return {
    sections: [...topics, caries, REFERRALS, PROGRESS].map(([label, names]) => ({
      label,
      figures: figures(names),
    })),
    headlines: figures(headlines),
    charts: figures([...charts, 'treatedShare']).map(singleSection),
    trend: figures(trend),
    notes: [
      ...only(perDoctor, NOTES.person),
      ...only<Label>(
        facts.programme === Programme.sealant,
        sealantRevisit ? NOTES.sealedOnly : NOTES.sealedBefore,
      ),
    ],
  };
}

export function workloadLayout(
  rounds: readonly number[],
  programme: number,
  perDoctor: boolean,
): Layout {
  const section = (label: Label, ...names: (keyof Work)[]): Section => ({
    label,
    figures: names.map((name) => workFigure(name, rounds)),
  });
  const outings = section(['出诊', 'Outings'], 'schools', 'days');
  const work =
    programme === Programme.sealant
      ? section(
          ['检查与封闭', 'Exams and sealing'],
          'examined',
          'sealedChildren',
          'sealedTeeth',
          'resealedTeeth',
        )
      : section(['检查与涂氟', 'Exams and fluoride'], 'examined', 'fluorideChildren');
  return {
    sections: [outings, work],
    headlines: [...outings.figures, ...work.figures],
    charts: [...work.figures, ...outings.figures].map(singleSection),
    trend: workByMonth(rounds, { programme, targets: {}, wholeMouth: false }),
    notes: [NOTES.visits, ...only(perDoctor, NOTES.person)],
  };
}

/** Both rounds side by side. Only fluoride's applications and children are summed over both. */
export function comparisonLayout(
  filter: Filter,
  facts: ModelTypeFacts,
  withQuota: boolean,
): Layout {
  const { programme } = facts;
  const sealant = programme === Programme.sealant;
  const perDoctor = filter.doctorId !== undefined;
  const figures = (round: number, ...names: readonly FigureName[]): Figure[] =>
    roundFigures(names, round, facts, perDoctor).map((figure) => withRoundName(figure, round));
  const paired = (name: FigureName): Section[] =>
    roundFigures([name], Round.firstVisit, facts, perDoctor).map((figure) => ({
      ...singleSection(figure),
      figures: BOTH_ROUNDS.flatMap((round) => figures(round, name)),
    }));
  const [first, revisit] = BOTH_ROUNDS;
  const quota = quotaFigures(programme);
  const completion = only(withQuota, quota[2]);
  const bothKnown = !filter.dateFrom && !perDoctor;
  const year = [
    applications,
    ...only(bothKnown, distinctChildren),
    ...roundFigures(['bothRoundsChildren'], revisit, facts, perDoctor),
  ];
  const keyRates = sealant
    ? [...figures(first, 'sealingRate'), ...figures(revisit, 'intactRate')]
    : BOTH_ROUNDS.flatMap((round) => figures(round, 'fluorideRate'));
  return {
    sections: [
      ...only(withQuota, { label: ['年度任务', 'Quota'], figures: quota } as const),
      ...only(!sealant, { label: ['全年涂氟', 'Fluoride over the year'], figures: year } as const),
      ...BOTH_ROUNDS.map((round) => ({
        label: roundName(round),
        figures: figures(round, ...roundContents(programme, round).brief),
      })),
      ...BOTH_ROUNDS.map((round) => {
        const caries = figures(round, 'prevalence', 'meanDmft');
        return { label: qualified(CARIES[0], caries[0]?.qualifier), figures: caries };
      }),
      {
        label: REFERRALS[0],
        figures: BOTH_ROUNDS.flatMap((round) => figures(round, 'treatedShare')),
      },
    ],
    headlines: [
      ...completion,
      ...(sealant
        ? [...figures(first, 'examined', 'sealedTeeth'), ...figures(revisit, 'recheckedTeeth')]
        : year),
      ...keyRates,
    ],
    charts: [
      ...(sealant ? keyRates.map(singleSection) : paired('fluorideRate')),
      ...completion.map(singleSection),
      ...paired('consentedExamRate'),
      ...paired('prevalence'),
    ],
    trend: workByMonth(BOTH_ROUNDS, facts),
    notes: [
      ...only(withQuota, NOTES.quota),
      ...only(perDoctor, NOTES.person),
      ...only<Label>(sealant, NOTES.sealedOnly),
      ...only(!sealant && !bothKnown && !perDoctor, NOTES.distinct),
    ],
  };
}

/** Each rate's formula and target, once. */
export function formulaLines({ sections }: Layout): Label[] {
  const lines = sections
    .flatMap(({ figures }) => figures)
    .flatMap(({ label, formula, target }): Label[] => {
      const aim: Label =
        target === undefined ? ['', ''] : [`，目标 ${target}%`, `; target ${target}%`];
      return formula
        ? [[`${label[0]} = ${formula[0]}${aim[0]}`, `${label[1]} = ${formula[1]}${aim[1]}`]]
        : [];
    });
  return [...new Map(lines.map((line) => [line[0], line])).values()];
}

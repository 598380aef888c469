// The dashboard's data: what it is about, the numbers fetched for it, and the figures it shows.
import { useState } from 'react';
import { isDistrict, type Label } from '@/config';
import { Programme, Round } from '@/dental/form';
import { withQuery } from '@/engine/core/wire';
import { year as yearField } from '@/resources/model';
import type { QuotaStatistics } from '../../calls';
import { ALL_YEARS, readAddress, type Choices } from '../address';
import {
  applications,
  distinctChildren,
  type Figure,
  type FigureName,
  type ModelTypeFacts,
} from '../figures';
import { roundFigures, withRoundName, type Section } from '../layouts';
import {
  latestYear,
  levelBelow,
  readQuota,
  readRegionMerges,
  readRegionNames,
  readWorkload,
} from '../queries';
import { readRounds, type Line, type Report } from '../report';

export interface Subject {
  readonly modelTypeId: number;
  readonly programme: number;
  /** If undefined, the dashboard follows the latest year that has work. */
  readonly year: number | undefined;
  readonly regionCode: string | undefined;
}

/** A year's total, and a line for each month that has work. */
type Year = Pick<Report, 'sum' | 'list'>;

export interface Board {
  readonly year: number;
  readonly regionCode: string | undefined;
  /** By code, for the path and the map. */
  readonly regionNames: Readonly<Record<string, string>>;
  /** For a map that was drawn before them. */
  readonly merges: Readonly<Record<string, string>>;
  readonly facts: ModelTypeFacts;
  readonly present: Year;
  readonly previous: Year;
  readonly places: readonly Line[];
  /** A district has no regions in it, and is ranked by school. */
  readonly placeKind: 'region' | 'school';
  readonly quotas: QuotaStatistics;
  readonly hospitals: number;
  readonly schools: number;
}

/**
 * A region's line holds all the work done there. So regions are ranked only if every quota falls in
 * one and their work is all toward those quotas: otherwise they would seem to be exceeded.
 */
function canRankRegions({ list }: QuotaStatistics, towardQuotas: number): boolean {
  const ranked = list.reduce((sum, { quota, done }) => sum + (quota > 0 ? done : 0), 0);
  return ranked === towardQuotas && !list.some(({ quotaOnly }) => quotaOnly);
}

/** Reads everything at once, so that all the panels show the same moment. */
export async function readBoard(subject: Subject, signal: AbortSignal): Promise<Board> {
  const { modelTypeId, programme, regionCode } = subject;
  const year = subject.year ?? (await latestYear({ modelTypeId }, signal));
  const filter = { modelTypeId, year, regionCode };
  const level = levelBelow(regionCode);
  const placeKind = isDistrict(regionCode) ? 'school' : 'region';
  const readYear = (wanted: number): Promise<Year> =>
    readRounds({ ...filter, year: wanted, by: 'month' }, signal);
  const [places, present, previous, byRegion, byHospital, work, regionNames, merges] =
    await Promise.all([
      readRounds({ ...filter, by: placeKind, level }, signal),
      readYear(year),
      year > (yearField.min ?? 0) ? readYear(year - 1) : { sum: {}, list: [] },
      readQuota({ ...filter, level }, signal),
      readQuota(filter, signal),
      readWorkload({ ...filter, perPage: 1 }, signal),
      readRegionNames({ regionCode }, signal),
      readRegionMerges({}, signal),
    ]);
  const ranksRegions = placeKind === 'region' && canRankRegions(byRegion, byHospital.sum.done);
  return {
    year,
    regionCode,
    regionNames,
    merges,
    facts: { programme, targets: places.targets, wholeMouth: places.wholeMouth },
    present,
    previous,
    places: places.list,
    placeKind,
    quotas: { ...(ranksRegions ? byRegion : byHospital), sum: byHospital.sum },
    hospitals: work.total,
    schools: work.sum.schools,
  };
}

/** The subject is kept in the address, so that a wall shows the same after a restart. */
export function useSubject(choices: Choices): [Subject, (change: Partial<Subject>) => void] {
  const [search, setSearch] = useState(location.search);
  const { selection } = readAddress({ shows: 'comparison', by: ['region'] }, search, choices);
  const { modelTypeId, regionCode } = selection;
  const year = selection.year === ALL_YEARS ? undefined : selection.year;
  const type = choices.modelTypes.find(({ id }) => id === modelTypeId) ?? choices.modelTypes[0];
  return [
    { modelTypeId, programme: type.type, year, regionCode },
    (change) => {
      history.replaceState(null, '', withQuery('', { modelTypeId, year, regionCode, ...change }));
      setSearch(location.search);
    },
  ];
}

interface BoardFigures {
  readonly totals: readonly Figure[];
  readonly gauges: readonly Section[];
  readonly rankings: readonly Figure[];
  /** The label of the running total that counts toward the quota. */
  readonly done: Label;
}

/** Which figures the dashboard shows for each programme. */
export function boardFigures(facts: ModelTypeFacts): BoardFigures {
  const inRound =
    (round: number) =>
    (...names: FigureName[]): Figure[] =>
      roundFigures(names, round, facts, false);
  const [first, revisit] = [inRound(Round.firstVisit), inRound(Round.revisit)];
  const firstTotals = (...names: FigureName[]): Figure[] =>
    first(...names).map((figure) => withRoundName(figure, Round.firstVisit));
  const gauge = (label: Label, figures: Figure[]): Section => ({ label, figures });
  const coverage = gauge(['检查覆盖', 'Coverage'], first('examRate', 'consentedExamRate'));
  if (facts.programme === Programme.sealant) {
    return {
      totals: firstTotals('enrolled', 'examined', 'sealedChildren', 'sealedTeeth'),
      gauges: [
        coverage,
        gauge(['患龋与封闭', 'Caries and sealing'], first('prevalence', 'sealingRate')),
        gauge(['复查质量', 'At the revisit'], revisit('intactRate', 'retentionRate')),
      ],
      rankings: [...first('sealingRate', 'examRate', 'prevalence'), ...revisit('intactRate')],
      done: ['累计封闭牙数', 'Teeth sealed so far'],
    };
  }
  return {
    totals: [...firstTotals('enrolled', 'examined'), applications, distinctChildren],
    gauges: [
      coverage,
      gauge(
        ['患龋与第一次涂氟', 'Caries and first application'],
        first('prevalence', 'fluorideRate'),
      ),
      gauge(['第二次涂氟', 'Second application'], revisit('fluorideRate', 'bothRoundsRate')),
    ],
    rankings: [...first('fluorideRate', 'examRate', 'prevalence'), ...revisit('bothRoundsRate')],
    done: ['累计涂氟儿童数', 'Children given fluoride so far'],
  };
}

// The dashboard's data: what it is about, the numbers fetched for it, and the figures it shows.
import { useState } from 'react';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import { Programme, Round } from '@/dental/form';
import { withQuery } from '@/engine/core/wire';
import { wallPath, type WallFigures, type WallQuery } from '../../calls';
import { ALL_YEARS, readAddress, type Choices } from '../address';
import {
  applications,
  distinctChildren,
  type Figure,
  type FigureName,
  type ModelTypeFacts,
} from '../figures';
import { roundFigures, withRoundName, type Section } from '../layouts';
import { mergeRounds, type Line, type Report } from '../report';

export interface Subject {
  readonly modelTypeId: number;
  readonly programme: number;
  /** If undefined, the dashboard follows the latest year that has work. */
  readonly year: number | undefined;
  readonly regionCode: string | undefined;
}

/** A year's total, and a line for each month that has work. */
type Year = Pick<Report, 'sum' | 'list'>;

export interface Board extends Omit<WallFigures, 'present' | 'previous' | 'places'> {
  readonly regionCode: string | undefined;
  readonly facts: ModelTypeFacts;
  readonly present: Year;
  readonly previous: Year;
  readonly places: readonly Line[];
}

/** Reads with the key in the address, if this is a wall's link, and else with the session. */
export function readWall<Answer>(
  part: 'choices' | 'figures',
  signal: AbortSignal,
  query?: WallQuery,
): Promise<Answer> {
  const path = wallPath(part, encodeURIComponent(location.hash.slice(1)));
  // A call that hangs must not leave old figures looking current.
  const timely = AbortSignal.any([signal, AbortSignal.timeout(45_000)]);
  return call('GET', path, { query, signal: timely, quiet: true });
}

export async function readBoard(
  { programme, ...query }: Subject,
  signal: AbortSignal,
): Promise<Board> {
  const figures = await readWall<WallFigures>('figures', signal, query);
  const { list, targets, wholeMouth } = mergeRounds(figures.places);
  return {
    ...figures,
    regionCode: query.regionCode,
    facts: { programme, targets, wholeMouth },
    present: mergeRounds(figures.present),
    previous: mergeRounds(figures.previous),
    places: list,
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
      const query = withQuery('', { modelTypeId, year, regionCode, ...change });
      history.replaceState(null, '', query + location.hash);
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

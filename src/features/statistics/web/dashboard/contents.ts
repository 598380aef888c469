// Which figures the dashboard shows for each programme.
import type { Label } from '../../../../config/label';
import { Programme, Round } from '../../../../dental/form';
import {
  applications,
  distinctChildren,
  type Facts,
  type Figure,
  type FigureName,
} from '../figures';
import { figuresOf, ofRound, type Section } from '../layouts';

interface Contents {
  readonly totals: readonly Figure[];
  readonly gauges: readonly Section[];
  readonly rankings: readonly Figure[];
  /** What adds up toward the quota. */
  readonly done: Label;
}

export function contentsOf(facts: Facts): Contents {
  const of =
    (round: number) =>
    (...names: FigureName[]): Figure[] =>
      figuresOf(names, round, facts, false);
  const [first, revisit] = [of(Round.firstVisit), of(Round.revisit)];
  const firstTotals = (...names: FigureName[]): Figure[] =>
    first(...names).map((figure) => ofRound(figure, Round.firstVisit));
  const coverage = {
    label: ['检查覆盖', 'Coverage'],
    figures: first('examRate', 'consentedExamRate'),
  } as const;
  return facts.programme === Programme.sealant
    ? {
        totals: firstTotals('enrolled', 'examined', 'sealedChildren', 'sealedTeeth'),
        gauges: [
          coverage,
          {
            label: ['患龋与封闭', 'Caries and sealing'],
            figures: first('prevalence', 'sealingRate'),
          },
          {
            label: ['复查质量', 'At the revisit'],
            figures: revisit('intactRate', 'retentionRate'),
          },
        ],
        rankings: [...first('sealingRate', 'examRate', 'prevalence'), ...revisit('intactRate')],
        done: ['累计封闭牙数', 'Teeth sealed so far'],
      }
    : {
        totals: [...firstTotals('enrolled', 'examined'), applications, distinctChildren],
        gauges: [
          coverage,
          {
            label: ['患龋与第一次涂氟', 'Caries and first application'],
            figures: first('prevalence', 'fluorideRate'),
          },
          {
            label: ['第二次涂氟', 'Second application'],
            figures: revisit('fluorideRate', 'bothRoundsRate'),
          },
        ],
        rankings: [
          ...first('fluorideRate', 'examRate', 'prevalence'),
          ...revisit('bothRoundsRate'),
        ],
        done: ['累计涂氟儿童数', 'Children given fluoride so far'],
      };
}

import type { ReactElement } from 'react';
import type { Label } from '../../../../config/label';
import { Tiles } from '../../../../engine/web/import/Tiles';
import type { Outcome, RosterResult } from '../../calls';
import { OUTCOMES } from './Children';

export function countOf({ children }: RosterResult, ...outcomes: Outcome[]): number {
  return children.filter(({ outcome }) => outcomes.includes(outcome)).length;
}

export function Summary({ result }: { readonly result: RosterResult }): ReactElement {
  const counts: [Label, number][] = [
    [OUTCOMES.added.label, countOf(result, 'added')],
    [OUTCOMES.moved.label, countOf(result, 'moved')],
    [OUTCOMES.present.label, countOf(result, 'present')],
    [['有问题', 'With problems'], result.problems.length],
  ];
  return <Tiles counts={counts} />;
}

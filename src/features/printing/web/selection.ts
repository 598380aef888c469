// Which of a model's children are printed, as the address says.
import { groupedBy } from '../../../config/collections';
import type { Label } from '../../../config/label';
import { classLabel } from '../../../dental/child';
import type { Case } from '../../visits/calls';

const FIELD_OF = { grade: 'grade', className: 'className', case: 'id' } as const;

/** A parameter that is left out takes every child. An empty one takes those who have no value. */
export function selectedBy(address: URLSearchParams, cases: readonly Case[]): Case[] {
  return cases.filter((row) =>
    Object.entries(FIELD_OF).every(
      ([parameter, field]) =>
        !address.has(parameter) || address.get(parameter) === String(row[field] ?? ''),
    ),
  );
}

export interface SchoolClass<Child> {
  /** The parameters that select it. */
  readonly query: string;
  readonly label: Label;
  readonly cases: Child[];
}

export function classesOf<Child extends Pick<Case, 'schoolType' | 'grade' | 'className'>>(
  cases: readonly Child[],
): SchoolClass<Child>[] {
  const classes = groupedBy(cases, ({ grade, className }) =>
    String(new URLSearchParams({ grade: String(grade ?? ''), className: className ?? '' })),
  );
  return [...classes].map(([query, children]) => {
    const [{ schoolType, grade, className }] = children;
    return { query, label: classLabel(schoolType, grade, className), cases: children };
  });
}

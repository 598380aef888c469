import type { ReactNode } from 'react';
import { genders, labelOf } from '../../../../config/enumerations';
import { joinedBy, type Label } from '../../../../config/label';
import { childLabel } from '../../../../dental/case';
import { classLabel } from '../../../../dental/child';
import { useSay } from '../../../../engine/web/i18n/say';
import type { Case } from '../../calls';

interface HeadingProps {
  readonly child: Pick<Case, 'name' | 'gender' | 'schoolType' | 'grade' | 'className'>;
  readonly age: Label;
  /** The marks that say where the child stands. */
  readonly children: ReactNode;
}

export function ChildHeading({ child, age, children }: HeadingProps): ReactNode {
  const say = useSay();
  const { gender, schoolType, grade, className } = child;
  const facts = [labelOf(genders, gender), age, classLabel(schoolType, grade, className)];
  return (
    <div className="exam-heading">
      <h2 aria-live="polite">{say(childLabel(child))}</h2>
      {gender !== null && <span>{say(joinedBy([' · ', ' · '], facts))}</span>}
      {children}
    </div>
  );
}

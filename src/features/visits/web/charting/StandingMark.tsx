import type { ReactNode } from 'react';
import type { Tone } from '../../../../config/enumerations';
import type { Label } from '../../../../config/label';
import { useSay } from '../../../../engine/web/i18n/say';

/** Where a child stands, in a word. */
export function StandingMark({ standing }: { readonly standing: [Label, Tone] }): ReactNode {
  const [label, tone] = standing;
  return (
    <span className="exam-standing" data-tone={tone}>
      {useSay()(label)}
    </span>
  );
}

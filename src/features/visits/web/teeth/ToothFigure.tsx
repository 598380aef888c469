import type { ReactNode } from 'react';
import { isPrimary, isUpper, type Tooth } from '../../../../dental/teeth';
import { isOnChildsRight } from './arches';
import { crownOf } from './crowns';
import { lookOf, type LookName } from './looks';

const CAVITY = 'M15 15l4 1 3-2.5 1.5 3.5 3.5 2-2 3 .5 4-4-.5-3.5 2-1.5-3.5-3.5-2.5 2-3z';
const FILLING = 'M16 14h8q3 0 3 3v7q0 3-3 3h-8q-3 0-3-3v-7q0-3 3-3z';
const CROSS = 'M11 11l18 19M29 11l-18 19';

/** Each differs in shape, so that the chart survives a black-and-white printer. */
function marksOf(look: LookName | undefined): ReactNode {
  switch (look) {
    case 'caries':
      return <path className="tooth-cavity" d={CAVITY} />;
    case 'filled':
      return <path className="tooth-filling" d={FILLING} />;
    case 'filledWithCaries':
      return (
        <>
          <path className="tooth-filling" d={FILLING} />
          <path className="tooth-cavity" d={CAVITY} transform="translate(9 10) scale(.75)" />
        </>
      );
    case 'missingFromCaries':
    case 'missingOtherwise':
      return <path className="tooth-cross" d={CROSS} />;
    case 'crown':
      return <circle className="tooth-cap" cx="20" cy="21" r="7" />;
    case 'due':
    case 'declined':
      return <circle className="tooth-ring" cx="20" cy="20.5" r="10.5" />;
    case 'notRecorded':
      return <path className="tooth-cross" d="M14 21h12" />;
    default:
      return null;
  }
}

interface Props {
  readonly number: number;
  readonly tooth: Tooth | undefined;
  /** Drawn from an earlier exam. */
  readonly faint?: boolean;
}

/** One crown with its marks. It is decoration: the words beside it carry the meaning. */
export function ToothFigure({ number, tooth, faint }: Props): ReactNode {
  const { outline, grooves, sideGroove } = crownOf(number);
  const look = lookOf(number, tooth);
  const size = isPrimary(number) ? 0.86 : 1;
  const scale = `${isOnChildsRight(number) ? size : -size} ${isUpper(number) ? size : -size}`;
  const { occlusal, buccal } = tooth?.surfaces ?? { occlusal: tooth };
  const coatOf = (surface: typeof buccal): string | undefined =>
    surface && (tooth?.resealed || surface.sealed ? 'intact' : surface.retention);
  return (
    <svg
      className="tooth-figure"
      viewBox="0 0 40 40"
      data-look={look}
      data-faint={faint}
      aria-hidden
    >
      <g transform={`translate(20 20) scale(${scale}) translate(-20 -20)`}>
        <path className="tooth-crown" d={outline} />
        <path
          className="tooth-grooves"
          d={grooves}
          data-coat={look === 'sealant' ? 'earlier' : coatOf(occlusal)}
        />
        {sideGroove && <path className="tooth-grooves" d={sideGroove} data-coat={coatOf(buccal)} />}
        {marksOf(look)}
      </g>
    </svg>
  );
}

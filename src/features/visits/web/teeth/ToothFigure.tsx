// Draws one tooth: which look its record gives it, the outline of its crown, and its marks.
import type { ReactNode } from 'react';
import type { Label } from '@/config';
import { conditionOf, isMolar, isPrimary, isUpper, type Tooth } from '@/dental/teeth';
import { isOnChildsRight } from './arches';

interface Look {
  readonly word: Label;
  /** A permanent tooth that has this look, for the legend. */
  readonly sample: Tooth;
}

/** The ways in which a tooth can look, each with a word short enough to fit under it. */
export const LOOKS = {
  sound: { word: ['无龋', 'Sound'], sample: { code: '0' } },
  sealed: { word: ['已封闭', 'Sealed'], sample: { code: '0', indicated: true, sealed: true } },
  due: { word: ['待封闭', 'To seal'], sample: { code: '0', indicated: true } },
  declined: {
    word: ['未封闭', 'Not sealed'],
    sample: { code: '0', indicated: true, reason: 'other' },
  },
  intact: { word: ['完好', 'Intact'], sample: { code: '6', retention: 'intact' } },
  partlyLost: { word: ['部分脱落', 'Partly lost'], sample: { code: '6', retention: 'partlyLost' } },
  lost: { word: ['脱落', 'Lost'], sample: { code: '0', retention: 'lost' } },
  resealed: {
    word: ['已重封', 'Resealed'],
    sample: { code: '0', retention: 'lost', resealed: true },
  },
  sealant: { word: ['有封闭', 'Sealant'], sample: { code: '6' } },
  caries: { word: ['龋', 'Caries'], sample: { code: '1' } },
  filledWithCaries: { word: ['充填有龋', 'Filled, caries'], sample: { code: '2' } },
  filled: { word: ['已充填', 'Filled'], sample: { code: '3' } },
  missingFromCaries: { word: ['龋失', 'Lost to caries'], sample: { code: '4' } },
  missingOtherwise: { word: ['缺失', 'Missing'], sample: { code: '5' } },
  crown: { word: ['冠', 'Crown'], sample: { code: '7' } },
  unerupted: { word: ['未萌出', 'Not in yet'], sample: { code: '8' } },
  notRecorded: { word: ['不记录', 'Left out'], sample: { code: '9' } },
} as const satisfies Record<string, Look>;

type LookName = keyof typeof LOOKS;

/** A tooth gets one look. Disease takes priority over the state of its sealant. */
export function toothLook(number: number, tooth: Tooth | undefined): LookName | undefined {
  const condition = conditionOf(number, tooth?.code);
  if (!tooth || (condition !== 'sound' && condition !== 'sealant')) {
    return condition;
  }
  if (tooth.retention) {
    return tooth.resealed ? 'resealed' : tooth.retention;
  }
  if (tooth.sealed) {
    return 'sealed';
  }
  return tooth.indicated ? (tooth.reason ? 'declined' : 'due') : condition;
}

// Crown outlines in a 40 × 40 box, drawn as the child's upper right teeth: the cheek is above and
// the midline to the right. Back teeth show their biting surface, and front teeth their face.

interface Crown {
  readonly outline: string;
  /** The fissures of a back tooth, or the ridges of a front one. */
  readonly grooves: string;
  /** The buccal groove of a lower molar, or the palatal groove of an upper one. */
  readonly sideGroove?: string;
}

const UPPER_MOLAR: Crown = {
  outline:
    'M11 4C15 2.5 18 3.5 20.5 5C24 2 30 2 33.5 5C38 9 37 15 36.5 20C37.5 27 35 34 29 36.5C24 38.5 19 37.5 15.5 35.5C11 37.5 6 36 4 31C2 26 3.5 22 4 19C3 12 5 6 11 4Z',
  grooves:
    'M20.5 9Q20 14 22 18.5Q26 20.5 30 18.5M32 15.5L30 18.5L32 22M22 18.5Q17 19 13 21.5M9 17.5Q10 20.5 13 21.5Q13 25 14.5 27',
  sideGroove: 'M15.2 30.5L15.5 35',
};

const LOWER_MOLAR: Crown = {
  outline:
    'M6 9C8 6.5 10.5 6.5 12.5 7C15 3.5 21 3.5 24 5.5C28 3 34 4 36.5 9C38.5 14 38.5 24 36.5 30C34 36 26 37 21 34.5C15 37 8 36 4.5 30C1.5 24 2 14 6 9Z',
  grooves:
    'M10 21L15 19L20.5 22L25 19L31 20.5M33.5 17.5L31 20.5L33.5 24M7.5 18L10 21L7.5 24.5M15 19L13.5 12M20.5 22L21 30M25 19L24.5 14',
  sideGroove: 'M24.2 10.5L24 6',
};

const PREMOLAR: Crown = {
  outline:
    'M20 4C26 4 32.5 8 33 15C33.5 21 32 27 29.5 31.5C27 35.5 23.5 36.5 20 36.5C16.5 36.5 13 35.5 10.5 31.5C8 27 6.5 21 7 15C7.5 8 14 4 20 4Z',
  grooves: 'M15 21Q20 22.5 25 21M12 16.5L15 21L13 25M28 16.5L25 21L27 25',
};

const CANINE: Crown = {
  outline:
    'M20 3C25 3 28 8 30 15C31.5 20 32.5 25 31 28.5C28 32 24 35 21.5 37C20.5 37.7 19.5 37.7 18.5 37C15.5 34.5 11.5 31 9 27C7.5 24 8.5 20 10 15C12 8 15 3 20 3Z',
  grooves: 'M15.5 20Q15 25 16 29M24.5 20Q25 25 24 29',
};

const BROAD_INCISOR: Crown = {
  outline:
    'M20 3C26 3 30 9 32 17C33.5 23 34 30 33.5 34C33.3 36 32 36.7 30 36.8C24 37.2 17 37.2 11.5 36.5C8 36 6.5 34 6.5 30C6.5 26 7 21 8 17C10 9 14 3 20 3Z',
  grooves: 'M16 22Q15.3 27 15.5 32M24.5 22Q25.2 27 25 32',
};

const NARROW_INCISOR: Crown = {
  outline:
    'M20 5C24.5 5 27 10 28.5 18C29.5 24 30.3 30 30 34C29.8 36 28.5 36.5 27 36.6C22.5 37 18 37 14 36.4C11 36 10 34 10 31C10 27 10.7 22 11.5 18C13 10 15.5 5 20 5Z',
  grooves: 'M17 23Q16.5 28 16.7 32M23.3 23Q23.8 28 23.6 32',
};

function crownShape(number: number): Crown {
  const position = number % 10;
  if (isMolar(number)) {
    return isUpper(number) ? UPPER_MOLAR : LOWER_MOLAR;
  }
  if (position >= 3) {
    return position === 3 ? CANINE : PREMOLAR;
  }
  return position === 1 && isUpper(number) ? BROAD_INCISOR : NARROW_INCISOR;
}

const CAVITY = 'M15 15l4 1 3-2.5 1.5 3.5 3.5 2-2 3 .5 4-4-.5-3.5 2-1.5-3.5-3.5-2.5 2-3z';
const FILLING = 'M16 14h8q3 0 3 3v7q0 3-3 3h-8q-3 0-3-3v-7q0-3 3-3z';
const CROSS = <path className="tooth-cross" d="M11 11l18 19M29 11l-18 19" />;
const RING = <circle className="tooth-ring" cx="20" cy="20.5" r="10.5" />;

/** Each differs in shape, so that the chart survives a black-and-white printer. */
const MARKS: Readonly<Partial<Record<LookName, ReactNode>>> = {
  caries: <path className="tooth-cavity" d={CAVITY} />,
  filled: <path className="tooth-filling" d={FILLING} />,
  filledWithCaries: (
    <>
      <path className="tooth-filling" d={FILLING} />
      <path className="tooth-cavity" d={CAVITY} transform="translate(9 10) scale(.75)" />
    </>
  ),
  missingFromCaries: CROSS,
  missingOtherwise: CROSS,
  crown: <circle className="tooth-cap" cx="20" cy="21" r="7" />,
  due: RING,
  declined: RING,
  notRecorded: <path className="tooth-cross" d="M14 21h12" />,
};

interface Props {
  readonly number: number;
  readonly tooth: Tooth | undefined;
  /** Drawn from an earlier exam. */
  readonly faint?: boolean;
}

/** One crown with its marks. It is decoration: the words beside it carry the meaning. */
export function ToothFigure({ number, tooth, faint }: Props): ReactNode {
  const { outline, grooves, sideGroove } = crownShape(number);
  const look = toothLook(number, tooth);
  const size = isPrimary(number) ? 0.86 : 1;
  const scale = `${isOnChildsRight(number) ? size : -size} ${isUpper(number) ? size : -size}`;
  const { occlusal, buccal } = tooth?.surfaces ?? { occlusal: tooth };
  const sealantState = (surface: typeof buccal): string | undefined =>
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
          data-coat={look === 'sealant' ? 'earlier' : sealantState(occlusal)}
        />
        {sideGroove && (
          <path className="tooth-grooves" d={sideGroove} data-coat={sealantState(buccal)} />
        )}
        {look && MARKS[look]}
      </g>
    </svg>
  );
}

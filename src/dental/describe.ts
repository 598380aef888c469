// A tooth's record in words.
import { findChoice, groupedBy, joinedBy, joinWithCommas, verbatim, type Label } from '@/config';
import { isUntreated } from './chart';
import {
  conditionOf,
  CONDITIONS,
  declineReasons,
  isPrimary,
  isUpper,
  retentions,
  SURFACES,
  toothEntries,
  type Surface,
  type SurfaceName,
  type Teeth,
  type Tooth,
} from './teeth';

const FRONT: readonly Label[] = [
  ['中切牙', 'central incisor'],
  ['侧切牙', 'lateral incisor'],
  ['尖牙', 'canine'],
];
const PERMANENT: readonly Label[] = [
  ...FRONT,
  ['第一前磨牙', 'first premolar'],
  ['第二前磨牙', 'second premolar'],
  ['第一恒磨牙', 'first molar'],
  ['第二恒磨牙', 'second molar'],
  ['第三恒磨牙', 'third molar'],
];
const PRIMARY: readonly Label[] = [
  ...FRONT.map(([zh, en]): Label => [`乳${zh}`, `primary ${en}`]),
  ['第一乳磨牙', 'first primary molar'],
  ['第二乳磨牙', 'second primary molar'],
];
const QUADRANTS: readonly Label[] = [
  ['右上', 'Upper right'],
  ['左上', 'Upper left'],
  ['左下', 'Lower left'],
  ['右下', 'Lower right'],
];
const NOTHING: Label = ['', ''];
const SEALED: Label = ['已封闭', 'Sealed'];

/** As in “Upper right first molar”. */
export function toothName(number: number): Label {
  const place = QUADRANTS[(Math.floor(number / 10) - 1) % 4] ?? NOTHING;
  const kind = (isPrimary(number) ? PRIMARY : PERMANENT)[(number % 10) - 1] ?? NOTHING;
  return [place[0] + kind[0], `${place[1]} ${kind[1]}`];
}

export function surfaceName(number: number, name: SurfaceName): Label {
  if (name === 'occlusal') {
    return ['咬合面', 'biting surface'];
  }
  return isUpper(number) ? ['腭沟', 'palatal groove'] : ['颊沟', 'buccal groove'];
}

function noted([zh, en]: Label, note: Label): Label {
  return [`${zh}（${note[0]}）`, `${en} (${note[1].toLowerCase()})`];
}

function sealantOn({ sealed, retention }: Surface = {}): Label[] {
  const kept = findChoice(retentions, retention)?.label;
  if (kept) {
    return [[`封闭剂${kept[0]}`, `Sealant ${kept[1].toLowerCase()}`]];
  }
  return sealed ? [SEALED] : [];
}

function treatmentWords(number: number, tooth: Tooth): Label[] {
  const reason = findChoice(declineReasons, tooth.reason)?.label;
  if (tooth.resealed) {
    return [['已重新封闭', 'Resealed']];
  }
  if (reason) {
    return [noted(['未封闭', 'Not sealed'], reason)];
  }
  return isUntreated(tooth, number) ? [['待封闭', 'To be sealed']] : [];
}

/** The finding and what was done, as in “Sound, sealed”. It leaves out the tooth's number. */
export function describeTooth(number: number, tooth: Tooth | undefined): Label {
  const condition = conditionOf(number, tooth?.code);
  if (!tooth || !condition) {
    return ['未记录', 'Not charted'];
  }
  const { surfaces } = tooth;
  const sealant = surfaces
    ? SURFACES.flatMap((name) =>
        sealantOn(surfaces[name]).map((words) => noted(words, surfaceName(number, name))),
      )
    : sealantOn(tooth);
  const parts = [
    // A retention says already that there is sealant.
    ...(condition === 'sealant' && tooth.retention ? [] : [CONDITIONS[condition].label]),
    ...sealant,
    ...treatmentWords(number, tooth),
  ];
  return [
    parts.map(([zh]) => zh).join('，'),
    parts.map(([, en], index) => (index === 0 ? en : en.toLowerCase())).join(', '),
  ];
}

/** A chart in words, as in “16, 26: Sound, sealed”. Teeth of which the same is true share a line. */
export function teethAlike(teeth: Teeth | null): Label[] {
  const described = toothEntries(teeth).map(([number, tooth]) => ({
    number,
    words: describeTooth(number, tooth),
  }));
  return [...groupedBy(described, ({ words }) => words[0]).values()].map((alike) => {
    const numbers = joinWithCommas(alike.map(({ number }) => verbatim(String(number))));
    return joinedBy(['：', ': '], [numbers, alike[0].words]);
  });
}

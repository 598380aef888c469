// A tooth's whole record as the text of one spreadsheet cell. Reading takes back what is written
// here, in either language, and also the short words of a paper register.
import { findChoice, joinWithSemicolons, type Label } from '@/config';
import { compact } from '@/engine/core/formats';
import type { Parsed } from '@/engine/core/parse';
import { summedUp } from './chart';
import { surfaceName } from './describe';
import {
  codeFor,
  CONDITION_NAMES,
  conditionOf,
  CONDITIONS,
  declineReasons,
  isMolar,
  retentions,
  SURFACES,
  type Surface,
  type Tooth,
} from './teeth';

function headed([zhHead, enHead]: Label, label: Label | undefined): Label[] {
  return label ? [[`${zhHead}：${label[0]}`, `${enHead}: ${label[1]}`]] : [];
}

function sealantOn({ sealed, retention }: Surface = {}): Label[] {
  return [
    ...(sealed ? [['已封闭', 'Sealed'] as const] : []),
    ...headed(['保留', 'Retention'], findChoice(retentions, retention)?.label),
  ];
}

/** One fixed phrase for each fact: finding, indicated, sealed, retention, resealed, reason, surfaces. */
function toothPhrases(number: number, tooth: Partial<Tooth>): Label[] {
  const condition = conditionOf(number, tooth.code);
  return [
    ...(condition ? [CONDITIONS[condition].label] : []),
    ...(tooth.indicated ? [['适应证', 'Indicated'] as const] : []),
    ...sealantOn(tooth),
    ...(tooth.resealed ? [['已重新封闭', 'Resealed'] as const] : []),
    ...headed(['未做原因', 'Reason'], findChoice(declineReasons, tooth.reason)?.label),
    ...SURFACES.flatMap((name) =>
      sealantOn(tooth.surfaces?.[name]).flatMap((fact) => headed(surfaceName(number, name), fact)),
    ),
  ];
}

/** Its phrases between semicolons, which `readToothCell` reads back. Empty if it was not charted. */
export function toothCell(number: number, tooth: Tooth | undefined): Label {
  const phrases = tooth && conditionOf(number, tooth.code) ? toothPhrases(number, tooth) : [];
  return joinWithSemicolons(phrases);
}

export function toothHeading(number: number): Label {
  return [`牙位${number}`, `Tooth ${number}`];
}

/** What a template offers: every finding and, for a molar, the usual sealings. */
export function usualCells(number: number): Label[] {
  const [sound = '', sealant = ''] = [codeFor(number, 'sound'), codeFor(number, 'sealant')];
  const sealings: Tooth[] = [
    { code: sound, indicated: true },
    { code: sound, indicated: true, sealed: true },
    { code: sealant, retention: 'intact' },
    { code: sealant, retention: 'partlyLost' },
    { code: sound, retention: 'lost' },
  ];
  return [
    ...CONDITION_NAMES.filter((name) => codeFor(number, name)).map(
      (name) => CONDITIONS[name].label,
    ),
    ...(isMolar(number) ? sealings : []).map((tooth) => toothCell(number, tooth)),
  ];
}

type Fact = Partial<Tooth>;

function spelling(text: string): string {
  return compact(text).toLowerCase();
}

/** Each single fact with the words for it: the phrase that an export has, and shorter ones. */
function knownPhrases(number: number): [words: readonly string[], Fact][] {
  const phrased = (fact: Fact, ...others: string[]): [string[], Fact] => [
    [...toothPhrases(number, fact).flat(), ...others],
    fact,
  ];
  const codes = CONDITION_NAMES.flatMap((name) => codeFor(number, name) ?? []);
  const onSurface: Surface[] = [
    { sealed: true },
    ...retentions.map(({ value }) => ({ retention: value })),
  ];
  return [
    ...codes.map((code) => phrased({ code }, code)),
    phrased({ indicated: true }, '适应症'),
    phrased({ sealed: true }, '封闭'),
    phrased({ resealed: true }, '重新封闭'),
    ...retentions.map(({ value, label }) => phrased({ retention: value }, ...label)),
    ...declineReasons.map(({ value, label }) => phrased({ reason: value }, ...label)),
    ...SURFACES.flatMap((name) => onSurface.map((fact) => phrased({ surfaces: { [name]: fact } }))),
  ];
}

function unknownPhrase(number: number, phrase: string): Label {
  const [sound, caries] = [codeFor(number, 'sound'), codeFor(number, 'caries')];
  const shown = phrase.trim().slice(0, 30);
  return [
    `这颗牙不能记为“${shown}”。请填检查结果（如“无龋”“龋”，或代码 ${sound}、${caries}），其后用分号写“适应证”“已封闭”“保留：完好”等`,
    `“${shown}” cannot be said of this tooth. Give the finding (such as Sound or Caries, or the code ${sound} or ${caries}), then after semicolons Indicated, Sealed, Retention: Intact and the like`,
  ];
}

const CONTRADICTION: Label = ['其中几项互相矛盾', 'Its parts contradict each other'];
const NO_FINDING: Label = [
  '缺少检查结果，请在开头写上“已有封闭剂”“无龋”“龋”等',
  'The finding is missing. Begin with Has sealant, Sound, Caries or the like',
];

function merged(tooth: Fact, fact: Fact): Fact {
  const surfaces = SURFACES.flatMap((name) => {
    const both = { ...tooth.surfaces?.[name], ...fact.surfaces?.[name] };
    return Object.keys(both).length > 0 ? [[name, both] as const] : [];
  });
  return {
    ...tooth,
    ...fact,
    ...(surfaces.length > 0 && { surfaces: Object.fromEntries(surfaces) }),
  };
}

export function readToothCell(number: number, text: string): Parsed<Tooth> {
  const known = knownPhrases(number);
  const facts: Fact[] = [];
  // An English finding may hold a comma, and a Chinese one never does.
  for (const phrase of text.split(/[;；、，\n]|(?<![a-z]),/i).filter((part) => part.trim())) {
    const [, fact] = known.find(([words]) => words.map(spelling).includes(spelling(phrase))) ?? [];
    if (!fact) {
      return { problem: unknownPhrase(number, phrase) };
    }
    facts.push(fact);
  }
  const said = summedUp({ code: '', ...facts.reduce(merged, {}) });
  const kept = toothPhrases(number, said).map(([zh]) => zh);
  if (facts.some((fact) => toothPhrases(number, fact).some(([zh]) => !kept.includes(zh)))) {
    return { problem: CONTRADICTION };
  }
  // Only an indicated tooth is sealed, and only a sound one indicated, so 已封闭 says all three.
  const indicated = said.indicated ?? said.sealed ?? (said.reason && !said.retention);
  const code = said.code || (indicated && codeFor(number, 'sound'));
  return code
    ? { value: { ...said, code, ...(indicated && { indicated }) } }
    : { problem: NO_FINDING };
}

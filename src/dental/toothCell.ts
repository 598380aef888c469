// A tooth's whole record as the text of one spreadsheet cell.
import { choiceOf } from '../config/enumerations';
import { clausesOf, type Label } from '../config/label';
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
    ...headed(['保留', 'Retention'], choiceOf(retentions, retention)?.label),
  ];
}

/** One fixed phrase for each fact: finding, indicated, sealed, retention, resealed, reason, surfaces. */
export function phrasesOf(number: number, tooth: Partial<Tooth>): Label[] {
  const condition = conditionOf(number, tooth.code);
  return [
    ...(condition ? [CONDITIONS[condition].label] : []),
    ...(tooth.indicated ? [['适应证', 'Indicated'] as const] : []),
    ...sealantOn(tooth),
    ...(tooth.resealed ? [['已重新封闭', 'Resealed'] as const] : []),
    ...headed(['未做原因', 'Reason'], choiceOf(declineReasons, tooth.reason)?.label),
    ...SURFACES.flatMap((name) =>
      sealantOn(tooth.surfaces?.[name]).flatMap((fact) => headed(surfaceName(number, name), fact)),
    ),
  ];
}

/** Its phrases between semicolons, which `readToothCell` reads back. Empty if it was not charted. */
export function toothCell(number: number, tooth: Tooth | undefined): Label {
  const phrases = tooth && conditionOf(number, tooth.code) ? phrasesOf(number, tooth) : [];
  return clausesOf(phrases);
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

// A tooth's whole record as the text of one spreadsheet cell.
import { choiceOf } from '../config/enumerations';
import type { Label } from '../config/label';
import { surfaceName } from './describe';
import {
  conditionOf,
  CONDITIONS,
  declineReasons,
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

/**
 * One fixed phrase for each fact, between semicolons, so that the cell can be read back: finding,
 * indicated, sealed, retention, resealed, reason, surfaces. Empty for a tooth that was not charted.
 */
export function toothCell(number: number, tooth: Tooth | undefined): Label {
  const condition = conditionOf(number, tooth?.code);
  if (!tooth || !condition) {
    return ['', ''];
  }
  const phrases: Label[] = [
    CONDITIONS[condition].label,
    ...(tooth.indicated ? [['适应证', 'Indicated'] as const] : []),
    ...sealantOn(tooth),
    ...(tooth.resealed ? [['已重新封闭', 'Resealed'] as const] : []),
    ...headed(['未做原因', 'Reason'], choiceOf(declineReasons, tooth.reason)?.label),
    ...SURFACES.flatMap((name) =>
      sealantOn(tooth.surfaces?.[name]).flatMap((fact) => headed(surfaceName(number, name), fact)),
    ),
  ];
  return [phrases.map(([zh]) => zh).join('；'), phrases.map(([, en]) => en).join('; ')];
}

// A case's sittings as people read them: with their dentists' names, and fluoride among them.
import { joinedBy, joinWithCommas, verbatim, type Label } from '@/config';
import type { Row } from '@/engine/core/resource';
import { isDeclined, type CaseRecord } from './case';
import { teethAwaitingTreatment } from './chart';
import { sittingsIn, type Sitting, type Stamp, type Teeth } from './teeth';

type Case = Pick<
  CaseRecord,
  'teeth' | 'fluorideApplied' | 'operatorId' | 'treatmentDate' | 'material' | 'batch'
> &
  Pick<Row, 'names'> & { readonly sittingOperatorIds: readonly number[] };

export interface NamedSitting extends Sitting {
  readonly operatorName: string | null;
}

/** Empty for a single sitting, whose dentist is the case's own `operatorId`. */
export function sittingOperatorIds(teeth: Teeth | null): number[] {
  const sittings = sittingsIn(teeth);
  return sittings.length > 1
    ? [...new Set(sittings.flatMap(({ operatorId }) => operatorId ?? []))]
    : [];
}

export function operatorName(row: Case, id: number | undefined): string | null {
  const name =
    id === row.operatorId
      ? row.names.operatorId
      : row.names.sittingOperatorIds?.[row.sittingOperatorIds.indexOf(id ?? 0)];
  return typeof name === 'string' ? name : null;
}

/** Earliest first. A fluoride application is a sitting with no teeth. */
export function namedSittings(row: Case): NamedSitting[] {
  const fluoride: Sitting = {
    operatorId: row.operatorId ?? undefined,
    treatedOn: row.treatmentDate ?? undefined,
    material: row.material ?? undefined,
    batch: row.batch ?? undefined,
    teeth: [],
  };
  return (row.fluorideApplied ? [fluoride] : sittingsIn(row.teeth)).map((sitting) =>
    Object.assign(sitting, { operatorName: operatorName(row, sitting.operatorId) }),
  );
}

/** Its date, material and batch, as far as it has them. */
export function stampWords({ treatedOn, material, batch }: Stamp): Label[] {
  return [
    ...[treatedOn, material].flatMap((text) => (text ? [verbatim(text)] : [])),
    ...(batch ? [[`批号 ${batch}`, `batch ${batch}`] as const] : []),
  ];
}

export const SECOND_SURFACE: Label = ['补封另一牙面', 'second surface'];

/** As in “2026-10-12, Dr Li, Resin, batch A17 (16, 26)”. */
export function sittingWords(sitting: Omit<NamedSitting, 'operatorId' | 'modelId'>): Label {
  const { treatedOn, operatorName: name, teeth, surface, ...supplies } = sitting;
  const [zh, en] = joinedBy(
    [' ', ', '],
    [
      ...stampWords({ treatedOn }),
      ...(name ? [verbatim(name)] : []),
      ...stampWords(supplies),
      ...(surface ? [SECOND_SURFACE] : []),
    ],
  );
  const [zhTeeth, enTeeth] = joinWithCommas(teeth.map((number) => verbatim(String(number))));
  return teeth.length > 0 ? [`${zh}（${zhTeeth}）`, `${en} (${enTeeth})`] : [zh, en];
}

/** The chart for showing. Once the guardian has declined, no tooth is still to be sealed. */
export function shownTeeth({ teeth, consent }: Pick<CaseRecord, 'teeth' | 'consent'>): Teeth {
  const due = isDeclined({ consent }) ? teethAwaitingTreatment(teeth) : [];
  const declined = due.map((number) => [number, { ...teeth?.[number], reason: 'noConsent' }]);
  return { ...teeth, ...(Object.fromEntries(declined) as Teeth) };
}

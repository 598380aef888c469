import { announceWrite } from '../../../../dataProvider/rows';
import { sendSpreadsheet } from '../../../../dataProvider/upload';
import type { SheetPlace } from '../../../../engine/core/wire/import';
import { useImportSteps, type ImportSteps } from '../../../../engine/web/import/useImportSteps';
import { caseResource } from '../../../../resources/case';
import {
  PROGRAMME_CALLS,
  type RosterForm,
  type RosterMapping,
  type RosterResult,
} from '../../calls';

/** A file, with what the user has decided about it. */
export interface Upload {
  readonly file: File;
  readonly mapping: RosterMapping;
  readonly withoutIdCard: readonly SheetPlace[];
}

export function useRoster(modelId: number): ImportSteps<Upload, RosterResult> {
  return useImportSteps<Upload, RosterResult>({
    begin: (file) => ({ file, mapping: {}, withoutIdCard: [] }),
    send({ file, mapping, withoutIdCard }, preview) {
      const fields = {
        modelId: String(modelId),
        preview: String(preview),
        mapping: JSON.stringify(mapping),
        withoutIdCard: JSON.stringify(withoutIdCard.map(({ sheet, row }) => ({ sheet, row }))),
      } satisfies RosterForm;
      return sendSpreadsheet(PROGRAMME_CALLS.rosterUpload, fields, file);
    },
    onImported: () => announceWrite(caseResource.name),
  });
}

import type { Label } from '../../../config/label';
import type { Resource } from '../../core/resource';
import {
  importPath,
  type ImportForm,
  type ImportOutcome,
  type ImportResult,
} from '../../core/wire/import';
import { useApi } from '../api/providers';
import { saveSheet } from '../export/runExport';
import { SheetWriter } from '../export/SheetWriter';
import { say } from '../i18n/say';
import { useImportSteps, type ImportSteps } from './useImportSteps';

interface Upload {
  readonly file: File;
  readonly addOnly: boolean;
}

export function countOf({ rows }: ImportResult, ...outcomes: ImportOutcome[]): number {
  return rows.filter(({ outcome }) => outcomes.includes(outcome)).length;
}

export function saveTable(
  name: Label,
  [headings = [], ...rows]: readonly (readonly string[])[],
): void {
  const writer = new SheetWriter(say(name), headings);
  writer.add(rows);
  saveSheet(writer, say(name));
}

/** Its last column is what the records came with. */
export function saveHandout({ label: [zh, en] }: Resource, { handout }: ImportResult): void {
  const what = handout[0]?.at(-1);
  if (what) {
    saveTable([`${zh}${what}`, `${en} ${what.toLowerCase()}s`], handout);
  }
}

export function useImport(resource: Resource): ImportSteps<Upload, ImportResult> {
  const api = useApi();
  return useImportSteps<Upload, ImportResult>({
    begin: (file) => ({ file, addOnly: false }),
    send({ file, addOnly }, preview) {
      const fields: ImportForm = { preview: String(preview), addOnly: String(addOnly) };
      return api.sendSpreadsheet(importPath(resource), fields, file);
    },
    onImported(result) {
      void api.announceWrite(resource.name);
      saveHandout(resource, result);
    },
  });
}

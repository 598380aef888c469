// Files that a record holds, but that storage lacks or has damaged.
import { eq } from 'drizzle-orm';
import type { Label } from '../../../config/label';
import type { Catalogue } from '../../core/catalogue';
import { lostFilesLabel } from '../../core/wire/upkeep';
import type { Database } from '../database/connection';
import { attachment, upload } from '../database/systemTables';

/** With the wrong storage every file is lost, and a list of them all would help nobody. */
const NAMED = 10;

export interface LostFile {
  readonly hash: string;
  /** One of the records that hold it. */
  readonly resource: string;
  readonly rowId: number;
}

/** Nothing for a file that no record holds now: it was erased on purpose, or was never needed. */
export function lossOf(db: Database, hash: string): Promise<LostFile[]> {
  return db
    .select({ hash: upload.hash, resource: attachment.resource, rowId: attachment.rowId })
    .from(upload)
    .innerJoin(attachment, eq(attachment.key, upload.key))
    .where(eq(upload.hash, hash))
    .limit(1);
}

/** Their number, and a line for each of the first few. */
export function describeLoss(lost: readonly LostFile[], resources: Catalogue): Label {
  const inLanguage = (index: 0 | 1): string => {
    const lines = lost.slice(0, NAMED).map(({ hash, resource, rowId }) => {
      const label = resources.all.find(({ name }) => name === resource)?.label[index];
      return `${label ?? resource} ${rowId}: files/${hash}`;
    });
    return [lostFilesLabel(lost.length)[index], ...lines].join('\n');
  };
  return [inLanguage(0), inLanguage(1)];
}

// What a backup holds, in order: its manifest, each table in parts, the files, and an end mark.
import { createHash } from 'node:crypto';
import { z } from 'zod';

export const FORMAT = 'oral-health-admin backup';
/** Raise it when an earlier release could no longer read what is written. */
export const FORMAT_VERSION = 1;

export const MANIFEST = 'backup.json';
export const END = 'end.json';

/** As much as every version of the format has. */
export const labelSchema = z.object({ format: z.literal(FORMAT), version: z.int() });

export const manifestSchema = labelSchema.extend({
  createdAt: z.iso.datetime(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  /** By table: its columns, in the order of each row's values. */
  tables: z.record(z.string(), z.array(z.string())),
  /** By sequence: the last number it gave. */
  sequences: z.record(z.string(), z.string()),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** The number of entries before it, so that none can go missing unnoticed. */
export const endSchema = z.object({ entries: z.int() });

export function partName(table: string, part: number): string {
  return `tables/${table}/${String(part).padStart(6, '0')}.json`;
}

export function tableOfPart(name: string): string | undefined {
  return /^tables\/(.+)\/\d+\.json$/.exec(name)?.[1];
}

export function fileName(hash: string): string {
  return `files/${hash}`;
}

export function hashOfFile(name: string): string | undefined {
  return /^files\/([\da-f]{64})$/.exec(name)?.[1];
}

/** Where an entry belongs in the order, from 0, or -1 if no backup has such an entry. */
export function stageOf(name: string): number {
  return [name === MANIFEST, tableOfPart(name), hashOfFile(name), name === END].findIndex(Boolean);
}

export async function hashOf(content: AsyncIterable<Buffer>): Promise<string> {
  const digest = createHash('sha256');
  for await (const chunk of content) {
    digest.update(chunk);
  }
  return digest.digest('hex');
}

// The record of what an import did to a case, and how to tell what has been changed since.
import { hash } from 'node:crypto';
import { pick } from '@/config';
import type { Case } from '../calls';
import type { Move } from './tables';

/** Fields that say one thing, so that a change to one is a change to both. */
const PAIRS = [
  ['consent', 'consentDate'],
  ['documentType', 'documentNumber'],
];

function digestOf(row: Case, name: string): string {
  const names = PAIRS.find((pair) => pair.includes(name)) ?? [name];
  return hash('sha256', JSON.stringify([row.id, ...names.map((each) => row[each])])).slice(0, 8);
}

export function toMove(before: Case, after: Case, names: readonly string[]): Move {
  return {
    caseId: before.id,
    childId: after.childId,
    before: pick(before, 'modelId', ...names),
    written: Object.fromEntries(names.map((name) => [name, digestOf(after, name)])),
  };
}

export function isChangedSince({ written }: Move, row: Case, name: string): boolean {
  const digest = written?.[name];
  return digest !== undefined && digest !== digestOf(row, name);
}

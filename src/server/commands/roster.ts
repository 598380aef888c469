import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { inLanguage, type Label, type Language } from '@/config';
import type { RowProblem } from '@/engine/core/wire';
import { Refusal } from '@/engine/server/refusal';
import { OperatorError } from '@/engine/server/runtime/installation';
import { LIMITS } from '@/engine/server/spreadsheet/limits';
import type { RosterOptions } from '@/features/visits/calls';
import { readRoster } from '@/features/visits/server/roster';

export interface RosterCommandOptions extends RosterOptions {
  readonly language: Language;
}

/** Stops one byte past the limit, which is enough to have the file refused. */
function readStart(file: string): Promise<Buffer> {
  return buffer(createReadStream(file, { end: LIMITS.bytes })).catch((error: Error) => {
    throw new OperatorError(`Cannot read ${file}: ${error.message}`);
  });
}

export async function printRoster(file: string, options: RosterCommandOptions): Promise<void> {
  const { language } = options;
  const { children, problems, warnings } = await readRoster(await readStart(file), options).catch(
    (error: unknown) => {
      throw error instanceof Refusal ? new OperatorError(error.reason.join('\n')) : error;
    },
  );
  const worded = ({ sheet, row, message }: RowProblem<Label>): RowProblem => ({
    sheet,
    row,
    message: inLanguage(message, language),
  });
  const printed = {
    children: children.map(({ sheet: _sheet, row: _row, ...child }) => child),
    problems: problems.map(worded),
    ...(warnings.length > 0 && { warnings: warnings.map(worded) }),
  };
  console.log(JSON.stringify(printed, null, 2));
}

/** Excel calls a file damaged if a cell is longer. It counts UTF-16 units, as JavaScript does. */
const MAX_CELL_LENGTH = 32_767;

const CUT = '…[过长，已截断 / cut short]';

/** The text as an exported cell has it. An import thus knows it for the stored text, and keeps that. */
export function fitToCell(text: string): string {
  return text.length > MAX_CELL_LENGTH
    ? text.slice(0, MAX_CELL_LENGTH - CUT.length).replace(/\p{Cs}$/u, '') + CUT
    : text;
}

export function isCutShort(text: string): boolean {
  return text.endsWith(CUT);
}

// Reads the numbers that identify a child: the ID number, and a passport, permit or other document.
import type { Label } from '@/config';
import { documentTypes, type DocumentType } from '@/dental/child';
import { compact, formats } from '@/engine/core/formats';
import type { Cells } from '@/engine/server/spreadsheet/lists';
import type { Cell } from '@/engine/server/spreadsheet/readSheets';
import { isAmong, isRounded, readIdCard } from '@/engine/server/spreadsheet/values';
import type { RosterChild, RosterColumn } from '../../calls';
import * as fault from './faults';

type Kind = DocumentType | 'idCard';
type Kinds = readonly (readonly [RegExp, Kind])[];
type Document = Pick<RosterChild, 'documentType' | 'documentNumber'>;

export interface Numbers {
  readonly idCard?: string;
  readonly document?: Document;
  /** By column. The child can still be imported, without the number. */
  readonly faults: Partial<Record<RosterColumn, Label>>;
}

/** The first that fits counts: 香港特区护照 is a passport, and 外国人永久居留身份证 no ID card. */
const WORDS: Kinds = [
  [/护照|passport/i, 'passport'],
  [/(香港|澳门|台湾).*身份证|外国|境外|永久居/, 'other'],
  [/港澳(?!台)|香港|澳门|回乡/, 'hongKongMacao'],
  [/台湾|台胞/, 'taiwan'],
  [/身份证|户口|居住证|^id/i, 'idCard'],
  [/其[他它]|旅行证|出入境|出生.*证|other/i, 'other'],
];

/** Where nothing names the document. Digits alone may be what is left of an ID number. */
const SHAPES: Kinds = [
  [/^[HM]\d{8}(\d\d)?$/, 'hongKongMacao'],
  [/^([A-Z]\d{7,8}|[A-Z]{2}\d{6,7}|[A-Z]\d{6}[A-Z]{2})$/, 'passport'],
  [/^([A-Z]{1,2}\d{6}\([\dA]\)|\d{7}\(\d\)|[A-Z]\d{9}|[A-Z]{3}\d{12})$/, 'other'],
];

/** The columns that hold a number, with the kind that the heading itself names. */
const NUMBER_COLUMNS = [
  ['idCard', undefined],
  ['documentNumber', undefined],
  ['passport', 'passport'],
  ['hongKongMacaoPermit', 'hongKongMacao'],
  ['taiwanPermit', 'taiwan'],
] as const;

export const DOCUMENT_COLUMNS = NUMBER_COLUMNS.flatMap(([column, kind]) => (kind ? column : []));

const MAX_DOCUMENT_LENGTH = 30;

function kindBy(kinds: Kinds, text: string): Kind | undefined {
  return kinds.find(([pattern]) => pattern.test(text))?.[1];
}

function kindNamed(text = ''): Kind | undefined {
  return documentTypes.find(({ label }) => isAmong(text, label))?.value ?? kindBy(WORDS, text);
}

/** No document has as many digits as an ID number, or a year of birth after the first six. */
function resemblesIdCard(cell: Cell): boolean {
  const digits = compact(cell.text).replace(/\D/g, '');
  return isRounded(cell) || digits.length > 12 || /^\d{6}(19|20)\d\d/.test(compact(cell.text));
}

/** The cell may name the document too, as in 护照E12345678. */
function readDocument(cell: Cell, stated: Kind | undefined, isOther: boolean): Document | null {
  const documentNumber = compact(cell.text)
    .replace(/\(?\p{Script=Han}+\)?:?/gu, '')
    .toUpperCase();
  const named = kindNamed(cell.text.replace(/\w/g, '')) ?? stated;
  const documentType = named ?? kindBy(SHAPES, documentNumber) ?? (isOther ? 'other' : 'idCard');
  const isSound =
    formats.document.test(documentNumber) &&
    /[1-9]/.test(documentNumber) &&
    documentNumber.length <= MAX_DOCUMENT_LENGTH &&
    !resemblesIdCard(cell);
  return isSound && documentType !== 'idCard' ? { documentType, documentNumber } : null;
}

/** Only G numbers are made from an ID number. J and L numbers merely look as if they were. */
export function idCardInStudentNumber(text: string): string | undefined {
  const number = compact(text);
  return /^g/i.test(number) ? readIdCard(number.slice(1)) : undefined;
}

export function readNumbers(cells: Cells<RosterColumn>): Numbers {
  const stated = cells.documentType && kindNamed(cells.documentType.text);
  const faults: Numbers['faults'] = {};
  let idCard: string | undefined;
  let document: Document | undefined;
  for (const [column, headed] of NUMBER_COLUMNS) {
    const cell = cells[column];
    if (!cell) {
      continue;
    }
    // The type is that of the column for other documents, where the row fills both.
    const kind = headed ?? (column === 'idCard' && cells.documentNumber ? undefined : stated);
    const number = isRounded(cell) ? undefined : readIdCard(cell.text);
    const other = number ? null : readDocument(cell, kind, column === 'documentNumber');
    if (number && number !== (idCard ??= number)) {
      faults[column] = fault.contradicts(column, cell, 'idCard');
    } else if (other) {
      document ??= other;
    } else if (!number) {
      const isDocument = column === 'idCard' && kind && kind !== 'idCard' && !resemblesIdCard(cell);
      faults[column] = isRounded(cell)
        ? fault.ROUNDED_ID_CARD
        : fault.unreadable(isDocument ? 'documentNumber' : column, cell);
    }
  }
  if (cells.studentNumber && !faults.idCard) {
    idCard ??= idCardInStudentNumber(cells.studentNumber.text);
  }
  return { idCard, document, faults };
}

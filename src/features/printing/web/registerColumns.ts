// What the class register asks of each child, which follows from the model type.
import { findChoice, genders, labelsOf, type Enumeration } from '../../../config/enumerations';
import { joinWithCommas, joinWithSemicolons, verbatim, type Label } from '../../../config/label';
import { absences, childLabel, consents, contraindications, Verify } from '../../../dental/case';
import { describeTooth, teethAlike } from '../../../dental/describe';
import { Programme, type ExamForm } from '../../../dental/form';
import { conditionOf, declineReasons, toothEntries } from '../../../dental/teeth';
import type { Case } from '../../visits/calls';
import { NAME, type Heading } from './ClassPaper';

export interface RegisterColumn extends Heading {
  readonly words: (row: Case) => Label | undefined;
  /** Known before the exam, so a blank register has it too. */
  readonly fromRoster?: boolean;
}

/** With more target teeth than this, a column for each would be too narrow to write in. */
const MOST_COLUMNS = 4;

function wordsFor(choices: Enumeration, value: unknown): Label | undefined {
  return findChoice(choices, value)?.label;
}

const CHILD: readonly RegisterColumn[] = [
  { ...NAME, words: childLabel },
  { label: ['性别', 'Sex'], width: 14, words: ({ gender }) => wordsFor(genders, gender) },
  { label: ['出生日期', 'Born'], width: 20, words: ({ birthDate }) => verbatim(birthDate ?? '') },
  {
    label: ['知情同意', 'Consent'],
    width: 19,
    words: ({ consent }) => (consent === 'unknown' ? undefined : wordsFor(consents, consent)),
  },
];

const FLUORIDE: readonly RegisterColumn[] = [
  {
    label: ['禁忌证', 'Ruled out by'],
    width: 18,
    words: (row) => joinWithCommas(labelsOf(contraindications, row.contraindications)),
  },
  {
    label: ['涂氟或原因', 'Fluoride, or why not'],
    width: 21,
    words: (row) =>
      row.fluorideApplied ? ['已涂氟', 'Applied'] : wordsFor(declineReasons, row.fluorideReason),
  },
];

const REMARK: RegisterColumn = {
  label: ['备注', 'Remark'],
  width: 16,
  words: (row) =>
    row.verify === Verify.rejected ? ['已驳回', 'Rejected'] : wordsFor(absences, row.absence),
};

/** The teeth that have no column of their own. Those with nothing to tell are only counted. */
export function otherTeeth({ teeth }: Pick<Case, 'teeth'>, own: readonly number[] = []): Label {
  const others = toothEntries(teeth).filter(([number]) => !own.includes(number));
  const notable = others.filter(
    ([number, tooth]) =>
      conditionOf(number, tooth.code) !== 'sound' || tooth.indicated || tooth.retention,
  );
  const sound = others.length - notable.length;
  const parts: Label[] = [
    ...teethAlike(Object.fromEntries(notable)),
    ...(sound > 0 ? [[`无龋 ${sound} 颗`, `${sound} sound`] as const] : []),
  ];
  return joinWithSemicolons(parts);
}

/** The teeth that get a column each. */
export function ownColumnsOf({ targetTeeth }: Pick<ExamForm, 'targetTeeth'>): readonly number[] {
  return targetTeeth.length <= MOST_COLUMNS ? targetTeeth : [];
}

function teethColumns(form: ExamForm, cases: readonly Case[]): RegisterColumn[] {
  const own = ownColumnsOf(form);
  const more = form.wholeMouth || own.length === 0 || cases.some((row) => otherTeeth(row, own)[0]);
  const rest: RegisterColumn = {
    label: own.length > 0 ? ['其他牙', 'Other teeth'] : ['牙位及所见', 'Teeth and findings'],
    width: own.length > 0 ? 26 : undefined,
    words: (row) => otherTeeth(row, own),
  };
  return [
    ...own.map((number): RegisterColumn => ({
      label: verbatim(String(number)),
      words: ({ teeth }) => teeth?.[number] && describeTooth(number, teeth[number]),
    })),
    ...(more ? [rest] : []),
  ];
}

export function registerColumns(form: ExamForm, cases: readonly Case[]): RegisterColumn[] {
  return [
    ...CHILD.map((column) => ({ ...column, fromRoster: true })),
    ...teethColumns(form, cases),
    ...(form.programme === Programme.fluoride ? FLUORIDE : []),
    REMARK,
  ];
}

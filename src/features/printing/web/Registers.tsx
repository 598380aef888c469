// The class register, whose columns follow from the model type.
import type { ReactElement, ReactNode } from 'react';
import {
  findChoice,
  genders,
  joinWithCommas,
  joinWithSemicolons,
  labelsOf,
  pinyinOrder,
  verbatim,
  type Enumeration,
  type Label,
} from '@/config';
import { absences, childLabel, consents, contraindications, Verify } from '@/dental/case';
import { describeTooth, teethAlike } from '@/dental/describe';
import { Programme, type ExamForm } from '@/dental/form';
import {
  conditionOf,
  CONDITIONS,
  declineReasons,
  toothEntries,
  type Condition,
} from '@/dental/teeth';
import { namedSittings, shownTeeth, sittingWords, type NamedSitting } from '@/dental/treatments';
import { useSay } from '@/engine/web/i18n/say';
import { joined } from '@/engine/web/kinds/renderer';
import type { Case } from '@/features/visits/calls';
import {
  ClassPaper,
  groupByClass,
  Lines,
  NAME,
  NUMBER,
  paperOrigin,
  type Heading,
  type PaperProps,
} from './Paper';
import { PAPERS } from './papers';

interface RegisterColumn extends Heading {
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

/** The teeth that have no column of their own. Sound teeth with no treatment are only counted. */
export function otherTeeth(
  row: Pick<Case, 'teeth' | 'consent'>,
  inColumns: readonly number[] = [],
): Label {
  const others = toothEntries(shownTeeth(row)).filter(([number]) => !inColumns.includes(number));
  const notable = others.filter(
    ([number, tooth]) =>
      conditionOf(number, tooth.code) !== 'sound' || tooth.indicated || tooth.retention,
  );
  const sound = others.length - notable.length;
  const counted: Label[] = sound > 0 ? [[`无龋 ${sound} 颗`, `${sound} sound`]] : [];
  return joinWithSemicolons([...teethAlike(Object.fromEntries(notable)), ...counted]);
}

/** The teeth that get a column each. */
export function teethWithColumns({
  targetTeeth,
}: Pick<ExamForm, 'targetTeeth'>): readonly number[] {
  return targetTeeth.length <= MOST_COLUMNS ? targetTeeth : [];
}

function teethColumns(form: ExamForm, cases: readonly Case[]): RegisterColumn[] {
  const inColumns = teethWithColumns(form);
  const more =
    form.wholeMouth || inColumns.length === 0 || cases.some((row) => otherTeeth(row, inColumns)[0]);
  const rest: RegisterColumn = {
    label: inColumns.length > 0 ? ['其他牙', 'Other teeth'] : ['牙位及所见', 'Teeth and findings'],
    width: inColumns.length > 0 ? 26 : undefined,
    words: (row) => otherTeeth(row, inColumns),
  };
  return [
    ...inColumns.map((number): RegisterColumn => ({
      label: verbatim(String(number)),
      words: (row) => row.teeth?.[number] && describeTooth(number, shownTeeth(row)[number]),
    })),
    ...(more ? [rest] : []),
  ];
}

function sittingLine(sitting: NamedSitting): Label {
  return sittingWords({ ...sitting, teeth: [] });
}

/** The different sittings of a class, earliest first. They are numbered under its table. */
function classSittings(cases: readonly Case[]): Label[] {
  const lines = new Map(
    cases
      .flatMap(namedSittings)
      .map(sittingLine)
      .map((line) => [line[0], line]),
  );
  return [...lines.values()].sort(([one], [other]) => pinyinOrder.compare(one, other));
}

/** Each child's sittings by number, with the teeth of each if there were several. */
function sittingColumn(ofClass: readonly Label[]): RegisterColumn {
  return {
    label: ['操作', 'Sitting'],
    width: 20,
    words: (row) =>
      verbatim(
        namedSittings(row)
          .map((sitting, _, all) => {
            const number = ofClass.findIndex(([zh]) => zh === sittingLine(sitting)[0]) + 1;
            return [`[${number}]`, ...(all.length > 1 ? sitting.teeth : [])].join(' ');
          })
          .join('\n'),
      ),
  };
}

function registerColumns(form: ExamForm, cases: readonly Case[]): RegisterColumn[] {
  const sittings = classSittings(cases);
  return [
    ...CHILD.map((column) => ({ ...column, fromRoster: true })),
    ...teethColumns(form, cases),
    ...(form.programme === Programme.fluoride ? FLUORIDE : []),
    ...(sittings.length > 1 ? [sittingColumn(sittings)] : []),
    REMARK,
  ];
}

/** For children who turn up on the day. */
const SPARE_ROWS = 3;

const SEALANT_MARKS: Label = [
  '适合封闭的牙在代码后画 ○，封闭后在圈内打 ✓；未封闭的写明原因。',
  'Add ○ after the code of an indicated tooth, and ✓ once it is sealed; otherwise give the reason.',
];

/** The codes, and how else to mark a tooth. */
export function CodeLegend({ marks }: { readonly marks: Label | false }): ReactElement {
  const say = useSay();
  const codes = Object.values<Condition>(CONDITIONS).map(
    ({ permanent, primary, label }) => `${permanent}${primary ? `/${primary}` : ''} ${say(label)}`,
  );
  return (
    <p>
      {say(['代码（恒牙/乳牙）：', 'Codes (permanent/primary): '])}
      {codes.join(say(['；', '; ']))}
      {say(['。', '. '])}
      {marks && say(marks)}
    </p>
  );
}

function Signatures({ cases }: { readonly cases: readonly Case[] }): ReactElement {
  const say = useSay();
  const each = (valueOf: (row: Case) => unknown): string =>
    joined(
      [...new Set(cases.flatMap(valueOf).filter(Boolean))].map(String).sort(pinyinOrder.compare),
      say,
    );
  return (
    <Lines
      all={[
        [['检查医生', 'Examiner'], each(({ names }) => names.examinerId)],
        [
          ['操作医生', 'Operator'],
          each((row) => namedSittings(row).map((one) => one.operatorName)),
        ],
        [['检查日期', 'Exam date'], each(({ examDate }) => examDate)],
      ]}
    />
  );
}

function Sittings({ cases }: { readonly cases: readonly Case[] }): ReactNode {
  const say = useSay();
  return classSittings(cases).map((line, index, all) => (
    <p key={line[0]}>
      {all.length > 1 ? `[${index + 1}] ` : say(['操作：', 'Sitting: '])}
      {say(line)}
    </p>
  ));
}

/** A register for each class, blank or as it was recorded. */
export function Registers({ sheet, cases, blank }: PaperProps): ReactNode {
  const say = useSay();
  const spare = Array.from({ length: blank ? SPARE_ROWS : 0 }, () => undefined);
  return groupByClass(cases).map((schoolClass) => {
    const recorded = blank ? [] : schoolClass.cases;
    const columns = registerColumns(sheet.form, recorded);
    return (
      <ClassPaper
        key={schoolClass.query}
        origin={paperOrigin(sheet)}
        title={PAPERS.p2}
        schoolClass={schoolClass}
        headings={[NUMBER, ...columns]}
        footer={
          <>
            {blank && (
              <CodeLegend marks={sheet.form.programme === Programme.sealant && SEALANT_MARKS} />
            )}
            <Sittings cases={recorded} />
            <Signatures cases={recorded} />
          </>
        }
      >
        {[...schoolClass.cases, ...spare].map((row, index) => (
          <tbody key={index}>
            <tr>
              <td>{index + 1}</td>
              {columns.map(({ label, words, fromRoster }) => {
                const shown = row && (fromRoster || !blank) ? words(row) : undefined;
                return <td key={label[1]}>{shown && say(shown)}</td>;
              })}
            </tr>
          </tbody>
        ))}
      </ClassPaper>
    );
  });
}

import type { ReactElement, ReactNode } from 'react';
import type { Label } from '../../../config/label';
import { Programme } from '../../../dental/form';
import { CONDITIONS, type Condition } from '../../../dental/teeth';
import { useSay } from '../../../engine/web/i18n/say';
import { joined } from '../../../engine/web/kinds/renderer';
import type { Case } from '../../visits/calls';
import { ClassPaper, NUMBER } from './ClassPaper';
import { Lines, originOf, type PaperProps } from './Paper';
import { PAPERS } from './papers';
import { registerColumns } from './registerColumns';
import { classesOf } from './selection';

/** For children who turn up on the day. */
const SPARE_ROWS = 3;

const SEALANT_MARKS: Label = [
  '适合封闭的牙在代码后画 ○，封闭后在圈内打 ✓；未封闭的写明原因。',
  'Add ○ after the code of an indicated tooth, and ✓ once it is sealed; otherwise give the reason.',
];

/** The codes, and how else to mark a tooth. */
export function Key({ marks }: { readonly marks: Label | false }): ReactElement {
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
    joined([...new Set(cases.map(valueOf).filter(Boolean))].map(String).sort(), say);
  return (
    <Lines
      all={[
        [['检查医生', 'Examiner'], each(({ names }) => names.examinerId)],
        [['操作医生', 'Operator'], each(({ names }) => names.operatorId)],
        [['检查日期', 'Exam date'], each(({ examDate }) => examDate)],
      ]}
    />
  );
}

/** A register for each class, blank or as it was recorded. */
export function Registers({ sheet, cases, blank }: PaperProps): ReactNode {
  const say = useSay();
  const columns = registerColumns(sheet.form, blank ? [] : cases);
  const spare = Array.from({ length: blank ? SPARE_ROWS : 0 }, () => undefined);
  return classesOf(cases).map((schoolClass) => (
    <ClassPaper
      key={schoolClass.query}
      origin={originOf(sheet)}
      title={PAPERS.p2}
      schoolClass={schoolClass}
      headings={[NUMBER, ...columns]}
      footer={
        <>
          {blank && <Key marks={sheet.form.programme === Programme.sealant && SEALANT_MARKS} />}
          <Signatures cases={blank ? [] : schoolClass.cases} />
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
  ));
}

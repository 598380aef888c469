import type { ReactElement, ReactNode } from 'react';
import type { Label } from '@/config';
import { Verify } from '@/dental/case';
import { surfaceName } from '@/dental/describe';
import { Programme, Round } from '@/dental/form';
import { isForParents } from '@/dental/report';
import { retentions, sealedSurfaces, teethCounting, toothEntries } from '@/dental/teeth';
import { operatorName } from '@/dental/treatments';
import { useSay } from '@/engine/web/i18n/say';
import type { Case, PastExam, Sheet } from '@/features/visits/calls';
import {
  ClassPaper,
  groupByClass,
  Lines,
  NAME,
  NUMBER,
  paperOrigin,
  Tick,
  type Heading,
  type PaperProps,
} from './Paper';
import { PAPERS } from './papers';
import { otherTeeth } from './Registers';

type First = Pick<Case | PastExam, 'teeth' | 'treatmentDate' | 'fluorideApplied'> &
  Partial<Pick<Case, 'operatorId'>>;

interface RowsProps {
  /** The cells that name the child, given how many rows they must span. */
  readonly child: (rows: number) => ReactNode;
  readonly first: First | undefined;
  /** The revisit, once it is recorded. */
  readonly again: Case | undefined;
  readonly nameOf: (operatorId: number | null | undefined) => string | undefined;
}

const SUPERVISOR: Heading = { label: ['督导复核', "Supervisor's check"], width: 30 };

const SEALANT: readonly Heading[] = [
  { label: ['封闭日期和医生', 'Sealed on, and by'], width: 31 },
  { label: ['牙位', 'Tooth'], width: 15 },
  { label: ['封闭剂保留情况', 'Retention'] },
  { label: ['龋', 'Caries'], width: 11 },
  { label: ['重封', 'Redone'], width: 13 },
];

const FLUORIDE: readonly Heading[] = [
  { label: ['首次涂氟', 'First applied'], width: 20 },
  { label: ['复查牙位及所见', 'Teeth and findings at the revisit'] },
  { label: ['再次涂氟', 'Applied again'], width: 30 },
];

function SupervisorCell(): ReactElement {
  return (
    <td>
      <Tick label={['一致', 'Same']} />
      <Tick label={['不一致', 'Differs']} />
    </td>
  );
}

/** A row for each sealed tooth, or for each sealed surface where they are recorded. */
function SealantRows({ child, first, again, nameOf }: RowsProps): ReactNode {
  const say = useSay();
  const sealings = toothEntries(first?.teeth).flatMap(([number, tooth]) =>
    sealedSurfaces(tooth).map((surface) => ({ number, surface, named: Boolean(tooth.surfaces) })),
  );
  const decayed = teethCounting(again?.teeth, 'decayed');
  return sealings.map(({ number, surface, named }, index) => {
    const sealed = first?.teeth?.[number];
    const now = again?.teeth?.[number];
    const { retention } = now?.surfaces?.[surface] ?? now ?? {};
    return (
      <tr key={number + surface}>
        {index === 0 && child(sealings.length)}
        <td>
          {sealed?.treatedOn ?? first?.treatmentDate} {nameOf(sealed?.operatorId)}
        </td>
        <td>
          {number} {named && say(surfaceName(number, surface))}
        </td>
        <td>
          {retentions.map(({ value, label }) => (
            <Tick key={value} label={label} on={retention === value} />
          ))}
        </td>
        <td>{decayed.includes(number) ? '☑' : '☐'}</td>
        <td>
          {now?.resealed
            ? `☑ ${now.treatedOn?.slice(5) ?? ''} ${nameOf(now.operatorId) ?? ''}`
            : '☐'}
        </td>
        <SupervisorCell />
      </tr>
    );
  });
}

function FluorideRow({ child, first, again, nameOf }: RowsProps): ReactElement {
  const say = useSay();
  const none: Label = ['未涂', 'None'];
  return (
    <tr>
      {child(1)}
      <td>
        {first?.fluorideApplied ? first.treatmentDate : say(none)} {nameOf(first?.operatorId)}
      </td>
      <td>{again && say(otherTeeth(again))}</td>
      <td>
        <Tick label={['已涂', 'Yes']} on={again?.fluorideApplied} />
        <Tick label={['未涂', 'No']} on={again?.fluorideApplied === false} />
        {again?.fluorideApplied && (
          <div>
            {again.treatmentDate} {nameOf(again.operatorId)}
          </div>
        )}
      </td>
      <SupervisorCell />
    </tr>
  );
}

function isRevisit({ model }: Sheet): boolean {
  return model.yearType === Round.revisit;
}

function firstVisitRecord(sheet: Sheet, row: Case): First | undefined {
  if (isRevisit(sheet)) {
    // A newcomer's last exam may be of another year or programme.
    return row.firstCaseId ? sheet.lastVisits[row.id] : undefined;
  }
  return row.verify === Verify.rejected ? undefined : row;
}

/** A fluoride revisit takes every child, and a sealant revisit those who were sealed. */
export function isRechecked(row: Case, sheet: Sheet): boolean {
  return (
    sheet.form.programme === Programme.fluoride ||
    toothEntries(firstVisitRecord(sheet, row)?.teeth).some(([, { sealed }]) => sealed)
  );
}

/** For each class, what the first visit did, with room for the revisit and for a supervisor. */
export function Rechecks({ sheet, cases, blank, operators }: PaperProps): ReactNode {
  const fluoride = sheet.form.programme === Programme.fluoride;
  const Rows = fluoride ? FluorideRow : SealantRows;
  const recorded = (row: Case): boolean => isRevisit(sheet) && !blank && isForParents(row);
  return groupByClass(cases).map((schoolClass) => (
    <ClassPaper
      key={schoolClass.query}
      origin={paperOrigin(sheet)}
      title={PAPERS.p4}
      schoolClass={schoolClass}
      headings={[NUMBER, NAME, ...(fluoride ? FLUORIDE : SEALANT), SUPERVISOR]}
      footer={
        <>
          <Lines all={[[['督导意见', "Supervisor's remarks"]]]} />
          <Lines
            all={[[['复查医生', 'Examiner']], [['督导人', 'Supervisor']], [['日期', 'Date']]]}
          />
        </>
      }
    >
      {schoolClass.cases.map((row, index) => (
        <tbody key={row.id}>
          <Rows
            first={firstVisitRecord(sheet, row)}
            again={recorded(row) ? row : undefined}
            nameOf={(id) =>
              id
                ? (operatorName(row, id) ?? operators.find((one) => one.id === id)?.name)
                : undefined
            }
            child={(rows) => (
              <>
                <td rowSpan={rows}>{index + 1}</td>
                <td rowSpan={rows}>{row.name}</td>
              </>
            )}
          />
        </tbody>
      ))}
    </ClassPaper>
  ));
}

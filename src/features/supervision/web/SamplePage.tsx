// The printed sheet (paper 4) for a sample. It names the children but shows none of their findings.
import type { PropsWithChildren, ReactElement, ReactNode } from 'react';
import { useLocation } from 'react-admin';
import { useSession } from '@/authProvider/session';
import { genders, labelOf, verbatim, type Label } from '@/config';
import { surfaceName } from '@/dental/describe';
import { Programme, roundLabel, type ExamForm } from '@/dental/form';
import { isMolar, SURFACES } from '@/dental/teeth';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import {
  ClassPaper,
  CodeLegend,
  groupByClass,
  Lines,
  NAME,
  NUMBER,
  PrintButton,
  PrintFrame,
  teethWithColumns,
  Tick,
  type Heading,
} from '@/features/printing/web';
import type { SampleSheet } from '../calls';
import { useSampleSheet } from './queries';
import { listPathFor } from './workflow';

const TITLE: Label = ['督导复核表', 'Supervision sheet'];

const MARKS: Label = [
  '按现在所见写下代码；见到封闭剂的勾选其状况，未见到的不勾。',
  'Write the code of what you see now. Tick the state of any sealant, and nothing where there is none.',
];

interface ToothCellProps {
  readonly number: number;
  readonly form: ExamForm;
}

function ToothCell({ number, form }: ToothCellProps): ReactElement {
  const say = useSay();
  const bySurface = form.buccal && isMolar(number);
  return (
    <td>
      <div className="paper-code" />
      {form.programme === Programme.sealant &&
        (bySurface ? SURFACES : SURFACES.slice(0, 1)).map((name) => (
          <div key={name}>
            {bySurface && <div>{say(surfaceName(number, name))}</div>}
            <Tick label={['完好', 'Intact']} />
            <Tick label={['部分', 'Part']} />
          </div>
        ))}
    </td>
  );
}

function Papers({ sheet }: { readonly sheet: SampleSheet }): ReactElement[] {
  const say = useSay();
  const { names } = sheet.supervision;
  const origin = {
    round: roundLabel(sheet.round),
    place: String(names.schoolId ?? names.hospitalId),
  };
  return groupByClass(sheet.children).map((schoolClass) => {
    // Children examined before and after an edit of the model type have different forms.
    const forms = schoolClass.cases.map(({ form }) => form);
    const targetTeeth = [...new Set(forms.flatMap((form) => form.targetTeeth))];
    const toothColumns = teethWithColumns({ targetTeeth });
    const freeColumn = toothColumns.length === 0 || forms.some(({ wholeMouth }) => wholeMouth);
    const sealant = forms.some(({ programme }) => programme === Programme.sealant);
    const headings: Heading[] = [
      NUMBER,
      NAME,
      { label: ['性别', 'Sex'], width: 12 },
      { label: ['出生日期', 'Born'], width: 20 },
      ...toothColumns.map((number): Heading => ({ label: verbatim(String(number)) })),
      ...(freeColumn ? [{ label: ['牙位及所见', 'Teeth and findings'] } as const] : []),
      { label: ['缺检', 'Absent'], width: 13 },
    ];
    return (
      <ClassPaper
        key={schoolClass.query}
        origin={origin}
        title={TITLE}
        schoolClass={schoolClass}
        headings={headings}
        footer={
          <>
            <CodeLegend marks={sealant && MARKS} />
            <Lines
              all={[
                [['督导专家', 'Supervisor'], String(names.supervisorId)],
                [['签名', 'Signature']],
                [['日期', 'Date']],
              ]}
            />
          </>
        }
      >
        {schoolClass.cases.map(({ id, name, gender, birthDate, form }, index) => (
          <tbody key={id}>
            <tr>
              <td>{index + 1}</td>
              <td>{name}</td>
              <td>{say(labelOf(genders, gender))}</td>
              <td>{birthDate}</td>
              {toothColumns.map((number) => (
                <ToothCell key={number} number={number} form={form} />
              ))}
              {freeColumn && <td className="paper-findings">&nbsp;</td>}
              <td>☐</td>
            </tr>
          </tbody>
        ))}
      </ClassPaper>
    );
  });
}

function SamplePage({ id }: { readonly id: number }): ReactElement {
  const say = useSay();
  const list = listPathFor(useSession().viewer);
  const query = useSampleSheet(id, true);
  const { data: sheet } = query;
  const bar = sheet && (
    <div className="print-bar">
      <PrintButton count={sheet.children.length} />
    </div>
  );
  return (
    <PrintFrame
      title={sheet?.supervision.displayName ?? say(TITLE)}
      list={list}
      query={query}
      bar={bar}
    >
      {sheet && <Papers sheet={sheet} />}
    </PrintFrame>
  );
}

/** Paper 4 is a revisit sheet, unless `?supervision=ID` asks for that supervision's sample. */
function SampleIfAsked({ children }: PropsWithChildren): ReactNode {
  const sample = new URLSearchParams(useLocation().search).get('supervision');
  return sample ? <SamplePage id={Number(sample)} /> : children;
}

export const sampleExtension: Extension = { Around: SampleIfAsked };

// What the papers are made of: a sheet for a child or for a class, tick boxes and lines to write on.
import type { ReactElement, ReactNode } from 'react';
import { groupedBy, type Label } from '@/config';
import { classLabel } from '@/dental/child';
import { roundLabel } from '@/dental/form';
import type { Option } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import type { ClassState, Slip } from '@/features/consent/calls';
import type { Notice } from '@/features/families/calls';
import type { Case, Sheet } from '@/features/visits/calls';

export interface PaperProps {
  readonly sheet: Sheet;
  /** Fetched only for the result notices. */
  readonly notices: readonly Notice[];
  /** Fetched only for a revisit's recheck sheet: who sealed the teeth at the first visit. */
  readonly operators: readonly Option[];
  /** Fetched only for papers with a class's code, and only until the model ends. */
  readonly classes: readonly ClassState[];
  /** Fetched only for the signed slips. */
  readonly slips: readonly Slip[];
  /** The children to print. */
  readonly cases: readonly Case[];
  /** Leaves out what has been recorded, for filling in by hand. */
  readonly blank: boolean;
}

/** What a paper's head says of the model. */
export interface Origin {
  readonly round: Label;
  /** The school, or the hospital if the children come by appointment. */
  readonly place: string;
}

export function paperOrigin({ model, modelType }: Sheet): Origin {
  return {
    round: roundLabel({ ...model, modelTypeName: modelType.name }),
    place: String(model.names.schoolId ?? model.names.hospitalId),
  };
}

interface TitleProps {
  readonly origin: Origin;
  readonly title: Label;
}

export function Title({ origin, title }: TitleProps): ReactElement {
  const say = useSay();
  return (
    <div className="paper-title">
      <h1>{say(title)}</h1>
      <p>{say(origin.round)}</p>
    </div>
  );
}

interface ChildPaperProps {
  readonly sheet: Sheet;
  readonly title: Label;
  readonly row: Case;
  readonly children: ReactNode;
}

/** Starts a new sheet. The table's head names the child again on any sheet that it runs on to. */
export function ChildPaper({ sheet, title, row, children }: ChildPaperProps): ReactElement {
  const origin = paperOrigin(sheet);
  const say = useSay();
  return (
    <article className="paper">
      <table role="presentation">
        <thead>
          <tr>
            <td className="paper-owner">
              {origin.place} · {say(classLabel(row.schoolType, row.grade, row.className))} ·{' '}
              <b>{row.name}</b>
            </td>
          </tr>
        </thead>
        <tbody>
          <tr>
            <td>
              <div className="paper-body">
                <Title origin={origin} title={title} />
                {children}
              </div>
            </td>
          </tr>
        </tbody>
      </table>
    </article>
  );
}

export function Tick(props: { readonly label: Label; readonly on?: boolean }): ReactElement {
  const { label, on } = props;
  const say = useSay();
  return (
    <span className="paper-tick">
      {on ? '☑' : '☐'} {say(label)}
    </span>
  );
}

const LETTER_POINTS = [14, 13, 12, 11.5, 11, 10.5, 10, 9.5, 9];
const MM_A_POINT = 0.353;
const PAPER_WIDTH = 181;

/** About how tall `.letter` is, in millimetres. A Latin letter is half as wide as a Chinese one. */
function letterHeight(paragraphs: readonly string[], points: number): number {
  const em = points * MM_A_POINT;
  const widths = paragraphs.map((text) => 2 + text.replace(/[ -~]{2}/g, '字').length);
  const lines = widths.map((width) => Math.ceil(width / Math.floor(PAPER_WIDTH / em - 1)));
  return lines.reduce((sum, count) => sum + (count * 1.55 + 0.3) * em, 0);
}

/** A letter's text, in the largest type that keeps it within `height` millimetres. */
export function LetterText(props: { paragraphs: readonly string[]; height: number }): ReactElement {
  const { paragraphs, height } = props;
  const points = LETTER_POINTS.find((each) => letterHeight(paragraphs, each) <= height) ?? 8.5;
  return (
    <div className="letter" style={{ fontSize: `${points}pt` }}>
      {paragraphs.map((paragraph, index) => (
        <p key={index}>{paragraph}</p>
      ))}
    </div>
  );
}

type Line = readonly [label: Label, known?: string];

/** Lines to write on, each with what is known already. */
export function Lines({ all }: { readonly all: readonly Line[] }): ReactElement {
  const say = useSay();
  return (
    <div className="paper-lines">
      {all.map(([label, value]) => (
        <div key={label[1]}>
          {say(label)}
          <span>{value}</span>
        </div>
      ))}
    </div>
  );
}

const FIELD_BY_PARAMETER = { grade: 'grade', className: 'className', case: 'id' } as const;

/** The children that the address selects. An empty parameter selects those who have no value for it. */
export function selectCases(address: URLSearchParams, cases: readonly Case[]): Case[] {
  return cases.filter((row) =>
    Object.entries(FIELD_BY_PARAMETER).every(
      ([parameter, field]) =>
        !address.has(parameter) || address.get(parameter) === String(row[field] ?? ''),
    ),
  );
}

export interface SchoolClass<Child> {
  /** The parameters that select it. */
  readonly query: string;
  readonly label: Label;
  readonly cases: Child[];
}

/** The parameters that select a class on a print page. */
export function classQuery({ grade, className }: Pick<Case, 'grade' | 'className'>): string {
  return String(new URLSearchParams({ grade: String(grade ?? ''), className: className ?? '' }));
}

export function groupByClass<Child extends Pick<Case, 'schoolType' | 'grade' | 'className'>>(
  cases: readonly Child[],
): SchoolClass<Child>[] {
  const classes = groupedBy(cases, classQuery);
  return [...classes].map(([query, children]) => {
    const [{ schoolType, grade, className }] = children;
    return { query, label: classLabel(schoolType, grade, className), cases: children };
  });
}

export interface Heading {
  readonly label: Label;
  /** In millimetres. Those without one share the rest. */
  readonly width?: number;
}

export const NUMBER: Heading = { label: ['序号', 'No.'], width: 9 };
export const NAME: Heading = { label: ['姓名', 'Name'], width: 22 };

interface ClassPaperProps {
  readonly origin: Origin;
  readonly title: Label;
  readonly schoolClass: SchoolClass<unknown>;
  readonly headings: readonly Heading[];
  /** The table's bodies. None is split between sheets. */
  readonly children: ReactNode;
  readonly footer: ReactNode;
}

/** One class's table. It starts a new sheet, and every sheet repeats the class and the headings. */
export function ClassPaper(props: ClassPaperProps): ReactElement {
  const say = useSay();
  const { origin, title, schoolClass, headings, children, footer } = props;
  const count = schoolClass.cases.length;
  return (
    <article className="paper">
      <Title origin={origin} title={title} />
      <table className="paper-grid">
        <colgroup>
          {headings.map(({ label, width }) => (
            <col key={label[1]} style={{ width: width && `${width}mm` }} />
          ))}
        </colgroup>
        <thead>
          <tr>
            <td className="paper-owner" colSpan={headings.length}>
              {origin.place} · <b>{say(schoolClass.label)}</b> ·{' '}
              {say([`${count} 人`, `Children: ${count}`])}
            </td>
          </tr>
          <tr>
            {headings.map(({ label }) => (
              <th key={label[1]}>{say(label)}</th>
            ))}
          </tr>
        </thead>
        {children}
      </table>
      <div className="paper-foot">{footer}</div>
    </article>
  );
}

// What the four papers are made of.
import type { ReactElement, ReactNode } from 'react';
import type { Label } from '../../../config/label';
import { classLabel } from '../../../dental/child';
import { roundLabel } from '../../../dental/form';
import { useSay } from '../../../engine/web/i18n/say';
import type { Notice } from '../../families/calls';
import type { Case, Sheet } from '../../visits/calls';

export interface PaperProps {
  readonly sheet: Sheet;
  /** Fetched only for the result notices. */
  readonly notices: readonly Notice[];
  /** The children to print. */
  readonly cases: readonly Case[];
  /** Leaves out what has been recorded, for filling in by hand. */
  readonly blank: boolean;
}

/** Whose children a paper is about. */
export interface Origin {
  readonly round: Label;
  /** The school, or the hospital if the children come by appointment. */
  readonly place: string;
}

export function originOf({ model, modelType }: Sheet): Origin {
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
  const origin = originOf(sheet);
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

export function Tick({
  label,
  on,
}: {
  readonly label: Label;
  readonly on?: boolean;
}): ReactElement {
  const say = useSay();
  return (
    <span className="paper-tick">
      {on ? '☑' : '☐'} {say(label)}
    </span>
  );
}

/** Lines to write on, each with what is known already. */
export function Lines({
  all,
}: {
  readonly all: readonly (readonly [Label, string?])[];
}): ReactElement {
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

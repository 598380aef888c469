import type { ReactElement, ReactNode } from 'react';
import type { Label } from '../../../config/label';
import { useSay } from '../../../engine/web/i18n/say';
import { Title, type Origin } from './Paper';
import type { SchoolClass } from './selection';

export interface Heading {
  readonly label: Label;
  /** In millimetres. Those without one share the rest. */
  readonly width?: number;
}

export const NUMBER: Heading = { label: ['序号', 'No.'], width: 9 };
export const NAME: Heading = { label: ['姓名', 'Name'], width: 22 };

interface Props {
  readonly origin: Origin;
  readonly title: Label;
  readonly schoolClass: SchoolClass<unknown>;
  readonly headings: readonly Heading[];
  /** The table's bodies. None is split between sheets. */
  readonly children: ReactNode;
  readonly footer: ReactNode;
}

/** One class's table. It starts a new sheet, and every sheet repeats the class and the headings. */
export function ClassPaper(props: Props): ReactElement {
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

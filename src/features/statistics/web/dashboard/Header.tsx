import { useEffect, type ReactElement, type ReactNode } from 'react';
import { useSession } from '../../../../authProvider/session';
import { formatTime } from '../../../../config/calendar';
import { regionNames } from '../../../../config/regions';
import { Logo } from '../../../../engine/web/browser/Logo';
import { currentDeployment } from '../../../../engine/web/browser/site';
import { useFullscreen } from '../../../../engine/web/browser/useFullscreen';
import { useSay } from '../../../../engine/web/i18n/say';
import { FILTER_LABELS, type Choices } from '../address';
import { regionsDownTo } from '../drill';
import { WHOLE_COUNTRY, yearLabel } from '../wording';
import type { Subject } from './board';

export function Header({ left, right }: { left?: ReactNode; right?: ReactNode }): ReactElement {
  const say = useSay();
  const { label, toggle } = useFullscreen();
  const title = say(currentDeployment().title);
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <header className="wall-header">
      <h1>
        <Logo size={40} />
        {title}
      </h1>
      <div className="wall-controls">{left}</div>
      <div className="wall-controls">
        {right}
        <button type="button" onClick={toggle}>
          {say(label)}
        </button>
      </div>
    </header>
  );
}

interface ControlsProps {
  readonly choices: Choices;
  readonly subject: Subject;
  /** The year on show, once it is known. */
  readonly year: number | undefined;
  readonly onChange: (change: Partial<Subject>) => void;
}

export function Controls({ choices, subject, year, onChange }: ControlsProps): ReactElement {
  const say = useSay();
  const { years } = useSession().dictionaries;
  const shownYear = subject.year ?? year;
  return (
    <>
      <select
        aria-label={say(FILTER_LABELS.modelTypeId)}
        value={subject.modelTypeId}
        onChange={({ target }) => onChange({ modelTypeId: Number(target.value) })}
      >
        {choices.modelTypes.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      {shownYear !== undefined && (
        <select
          aria-label={say(FILTER_LABELS.year)}
          value={shownYear}
          onChange={({ target }) => onChange({ year: Number(target.value) })}
        >
          {[...new Set([...years, shownYear])].map((each) => (
            <option key={each} value={each}>
              {say(yearLabel(each))}
            </option>
          ))}
        </select>
      )}
      <nav aria-label={say(FILTER_LABELS.regionCode)}>
        {regionsDownTo(subject.regionCode, choices.territory).map((regionCode) => (
          <button
            key={regionCode ?? ''}
            type="button"
            aria-current={regionCode === subject.regionCode && 'location'}
            onClick={() => onChange({ regionCode })}
          >
            {regionCode ? regionNames(regionCode).at(-1) : say(WHOLE_COUNTRY)}
          </button>
        ))}
      </nav>
    </>
  );
}

interface FreshnessProps {
  /** Zero until there are figures. */
  readonly updatedAt: number;
  readonly failure: string | undefined;
}

export function Freshness({ updatedAt, failure }: FreshnessProps): ReactNode {
  const say = useSay();
  const time = updatedAt > 0 && formatTime(new Date(updatedAt).toISOString());
  if (failure !== undefined) {
    return (
      <p role="alert" className="wall-freshness stale" title={failure}>
        {say(['无法更新，将自动重试', 'Cannot refresh; retrying'])}
        {time && say([`。数据截至 ${time}`, `. As of ${time}`])}
      </p>
    );
  }
  return (
    time && (
      <p className="wall-freshness">
        {say([`每分钟更新 · ${time}`, `Updated every minute · ${time}`])}
      </p>
    )
  );
}

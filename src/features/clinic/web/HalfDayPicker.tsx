// Picks a free half-day on a phone.
import { useState, type ReactNode } from 'react';
import { useSay } from '@/engine/web/i18n/say';
import { dayLabel, HALF_DAYS, slotLabel, type FreeCampus, type Slot } from '../calls';
import './halfDayPicker.css';

const DAYS_AT_FIRST = 7;

interface Props {
  readonly campuses: readonly FreeCampus[];
  readonly value: Slot | undefined;
  /** Choosing another campus takes the choice back. */
  readonly onChange: (slot: Slot | undefined) => void;
}

export function HalfDayPicker({ campuses, value, onChange }: Props): ReactNode {
  const say = useSay();
  const [campusId, setCampusId] = useState(value?.campusId);
  const [isWhole, setWhole] = useState(false);
  const campus = campuses.find(({ id }) => id === campusId) ?? campuses[0];
  const days = campus?.days.filter(({ free }) => free.length > 0) ?? [];
  return (
    <div className="half-days">
      {campuses.length > 1 && (
        <div className="half-days-campuses" role="group" aria-label={say(['院区', 'Campus'])}>
          {campuses.map(({ id, name }) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === campus?.id}
              onClick={() => {
                setCampusId(id);
                onChange(undefined);
              }}
            >
              {name}
            </button>
          ))}
        </div>
      )}
      {campus && <p>{[campus.name, campus.address].filter(Boolean).join(' · ')}</p>}
      {campus &&
        days.slice(0, isWhole ? undefined : DAYS_AT_FIRST).map(({ date, free }) => (
          <div key={date} className="half-days-day">
            <span>{say(dayLabel(date))}</span>
            {HALF_DAYS.map((label, index) => {
              const slot = { campusId: campus.id, date, halfDay: index + 1 };
              return (
                <button
                  key={index}
                  type="button"
                  aria-label={say(slotLabel(slot))}
                  aria-pressed={value?.date === date && value.halfDay === slot.halfDay}
                  disabled={!free.includes(slot.halfDay)}
                  onClick={() => onChange(slot)}
                >
                  {say(label)}
                </button>
              );
            })}
          </div>
        ))}
      {!isWhole && days.length > DAYS_AT_FIRST && (
        <button type="button" onClick={() => setWhole(true)}>
          {say(['更多日期', 'More days'])}
        </button>
      )}
      {days.length === 0 && (
        <p role="status">
          {say(['暂无可预约的时段，请电话咨询', 'No half-day is free. Please telephone instead'])}
        </p>
      )}
    </div>
  );
}

import type { ReactNode } from 'react';
import './toggles.css';

interface Props<Value> {
  readonly label: ReactNode;
  readonly options: readonly { readonly value: Value; readonly text: string }[];
  readonly chosen: readonly unknown[];
  readonly onToggle: (value: Value, on: boolean) => void;
  readonly required?: boolean;
}

/** A labelled row of choices, each a single tap. A second tap takes the choice back. */
export function Toggles<Value extends string | number>(props: Props<Value>): ReactNode {
  const { label, options, chosen, onToggle, required } = props;
  return (
    <fieldset className="exam-field">
      <legend data-required={required || undefined}>{label}</legend>
      <div className="exam-toggles">
        {options.map(({ value, text }) => (
          <button
            key={value}
            type="button"
            className="exam-toggle"
            aria-pressed={chosen.includes(value)}
            onClick={() => onToggle(value, !chosen.includes(value))}
          >
            {text}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

/** `values` with `value` put in or taken out. */
export function toggled<Value>(values: readonly Value[], value: Value, on: boolean): Value[] {
  return [...values.filter((one) => one !== value), ...(on ? [value] : [])];
}

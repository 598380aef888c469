// A case's plain fields. They are the browser's own controls, which a tablet shows at their best.
import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { MAX_DATE, type Enumeration, type Label } from '@/config';
import type { Fields } from '@/engine/core/fields';
import type { Problems } from '@/engine/core/problems';
import type { Option } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import { calendarInput } from '@/engine/web/widgets/TextBox';
import { caseResource } from '@/resources/case';
import { KeyCap } from './KeyButton';
import './toggles.css';

export interface InputProps<Value> {
  readonly label: Label;
  readonly value: Value | null;
  readonly onChange: (value: Value | null) => void;
}

export function TextInput(
  props: InputProps<string> & { readonly type?: 'date' | 'tel' },
): ReactNode {
  const { label, value, onChange, type } = props;
  const report = (typed: string): void => onChange(typed || null);
  return (
    <label className="exam-input">
      <span>{useSay()(label)}</span>
      <input
        type={type}
        autoComplete="off"
        value={value ?? ''}
        onChange={({ target }) => report(target.value)}
        {...(type === 'date' && { max: MAX_DATE, ...calendarInput(value ?? '', report) })}
      />
    </label>
  );
}

export function toOptions(choices: Enumeration<number>, say: (label: Label) => string): Option[] {
  return choices.map(({ value, label }) => ({ id: value, name: say(label) }));
}

export function SelectInput<Value extends number>(
  props: InputProps<Value> & { readonly options: readonly Option[] },
): ReactNode {
  const { label, value, onChange, options } = props;
  const say = useSay();
  return (
    <label className="exam-input">
      <span>{say(label)}</span>
      <select
        value={value ?? ''}
        onChange={({ target }) => onChange(target.value ? (Number(target.value) as Value) : null)}
      >
        <option value="">{say(['请选择', 'Select'])}</option>
        {options.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface ChoiceProps<Value extends string | number> extends InputProps<Value> {
  readonly choices: Enumeration<Value>;
  readonly shortcut?: string;
}

export function ChoiceInput<Value extends string | number>(props: ChoiceProps<Value>): ReactNode {
  const { label, choices, value, onChange, shortcut } = props;
  const say = useSay();
  return (
    <Toggles
      label={
        <>
          {say(label)} {shortcut && <KeyCap name={shortcut} />}
        </>
      }
      options={choices.map((choice) => ({ value: choice.value, text: say(choice.label) }))}
      chosen={value === null ? [] : [value]}
      onChange={(chosen) => onChange(chosen.at(-1) ?? null)}
    />
  );
}

interface TogglesProps<Value> {
  readonly label: ReactNode;
  readonly options: readonly { readonly value: Value; readonly text: string }[];
  readonly chosen: readonly Value[];
  /** A choice that has just been made comes last. */
  readonly onChange: (chosen: Value[]) => void;
  readonly required?: boolean;
}

/** A labelled row of choices, each a single tap. A second tap takes the choice back. */
export function Toggles<Value extends string | number>(props: TogglesProps<Value>): ReactNode {
  const { label, options, chosen, onChange, required } = props;
  const toggle = (value: Value): void =>
    onChange(chosen.includes(value) ? chosen.filter((one) => one !== value) : [...chosen, value]);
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
            onClick={() => toggle(value)}
          >
            {text}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

export function caseFieldLabel(name: string): Label {
  const fields: Fields = caseResource.fields;
  return fields[name]?.label ?? [name, name];
}

export function ProblemList({ problems }: { readonly problems: Problems }): ReactNode {
  const say = useSay();
  const lines = Object.entries(problems).map(([name, problem]) => (
    <div key={name}>{say(caseFieldLabel(name)) + say(['：', ': ']) + say(problem)}</div>
  ));
  return lines.length > 0 && <Alert severity="error">{lines}</Alert>;
}

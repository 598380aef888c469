// A case's plain fields. They are the browser's own controls, which a tablet shows at their best.
import type { ReactNode } from 'react';
import { MAX_DATE } from '../../../../config/constants';
import type { Enumeration } from '../../../../config/enumerations';
import type { Label } from '../../../../config/label';
import type { Option } from '../../../../engine/core/wire/answer';
import { useSay } from '../../../../engine/web/i18n/say';
import { calendarInput } from '../../../../engine/web/widgets/calendarInput';
import { KeyCap } from './KeyButton';
import { Toggles } from './Toggles';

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

export function optionsOf(choices: Enumeration<number>, say: (label: Label) => string): Option[] {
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
      chosen={[value]}
      onToggle={(chosen, on) => onChange(on ? chosen : null)}
    />
  );
}

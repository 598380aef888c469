// The kinds of field that react-admin's own inputs can ask for.
import { useState, type ReactElement } from 'react';
import {
  AutocompleteInput,
  BooleanInput,
  CheckboxGroupInput,
  TextInput,
  useWrappedSource,
} from 'react-admin';
import { useWatch } from 'react-hook-form';
import { isFoundIn } from '@/config';
import type { ChoiceField, ChoicesField, Field, FlagField, TextField } from '../../core/fields';
import type { FormatName } from '../../core/formats';
import { offeredChoices } from '../../core/record';
import type { Values } from '../../core/resource';
import type { SecretField } from '../../core/sensitive';
import { useSchoolYears, useViewer } from '../api/providers';
import { useSettings } from '../browser/settings';
import { useSay } from '../i18n/say';
import { choiceItems, flagWord, yearItem } from '../kinds/choice';
import { asList } from '../kinds/renderer';
import { ignoreComposingEnter } from '../widgets/composition';
import type { Item } from '../widgets/Picker';

export interface InputProps<F extends Field> {
  readonly field: F;
  readonly placeholder: string | undefined;
  /** The props that every react-admin input takes, and `useInput` too. */
  readonly input: {
    readonly id: string;
    readonly source: string;
    /** Not `disabled`, which would drop the value from the form. */
    readonly readOnly: boolean;
    /** An element, since react-admin would take a string for a message key. */
    readonly helperText: ReactElement;
    readonly validate: (value: unknown, all: Values) => string | undefined;
    readonly onChange: (() => void) | undefined;
  };
}

const ANNOUNCED = { 'aria-live': 'polite' } as const;

/** The keyboard that a phone shows. */
const KEYBOARDS: Partial<Record<FormatName, 'tel' | 'numeric' | 'url'>> = {
  phone: 'tel',
  telephone: 'tel',
  digits: 'numeric',
  link: 'url',
};

export function TextFieldInput(props: InputProps<TextField | SecretField>): ReactElement {
  const { field, placeholder, input } = props;
  const inputMode = field.kind !== 'secret' && field.format ? KEYBOARDS[field.format] : undefined;
  return (
    <TextInput
      {...input}
      label={false}
      placeholder={placeholder}
      autoComplete="off"
      onKeyDown={ignoreComposingEnter}
      slotProps={{
        htmlInput: { 'aria-required': field.required, inputMode },
        formHelperText: ANNOUNCED,
      }}
      {...(field.kind === 'longText' && { multiline: true, minRows: 3, maxRows: 12 })}
      // Without `new-password`, the browser would fill in the user's own.
      {...(field.kind === 'secret' && { type: 'password', autoComplete: 'new-password' })}
    />
  );
}

function ItemSelect(props: InputProps<Field> & { items: Item<number | string>[] }): ReactElement {
  const { field, placeholder, input, items } = props;
  const say = useSay();
  const { language } = useSettings();
  const [composing, setComposing] = useState(false);
  return (
    <AutocompleteInput
      // It remembers the chosen item, and would go on naming it in the former language.
      key={language}
      {...input}
      label={false}
      choices={items}
      disableClearable={field.required}
      clearText={say(['清空', 'Clear'])}
      noOptionsText={say(['无匹配数据', 'Nothing found'])}
      // Half-typed pinyin would match nothing, so it does not narrow the list.
      matchSuggestion={(typed, { name }: (typeof items)[number]) =>
        composing || isFoundIn(name, typed)
      }
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
      onKeyDown={ignoreComposingEnter}
      TextFieldProps={{
        placeholder,
        slotProps: { htmlInput: { 'aria-required': field.required }, formHelperText: ANNOUNCED },
      }}
    />
  );
}

function useValue({ input }: InputProps<Field>): unknown {
  return useWatch<Values>({ name: useWrappedSource(input.source) });
}

// react-admin shows a value only if it is among the choices, so these two add the present one.

export function ChoiceInput(props: InputProps<ChoiceField>): ReactElement {
  const say = useSay();
  const value = useValue(props);
  const offered = offeredChoices(props.field, useViewer());
  const choices = props.field.choices.filter((one) => offered.includes(one) || one.value === value);
  return <ItemSelect {...props} items={choiceItems(choices, say)} />;
}

export function SchoolYearInput(props: InputProps<Field>): ReactElement {
  const say = useSay();
  const years = new Set([...useSchoolYears(), ...asList(useValue(props))]);
  return <ItemSelect {...props} items={[...years].map((year) => yearItem(year, say))} />;
}

/** react-admin gives the message under a switch or tick boxes no id for `aria-describedby`. */
function nameMessage(id: string): (around: HTMLElement | null) => void {
  return (around) => {
    const message = around?.querySelector('.MuiFormHelperText-root');
    message?.setAttribute('id', id);
    message?.setAttribute('aria-live', 'polite');
  };
}

export function FlagInput(props: InputProps<FlagField>): ReactElement {
  const { field, input } = props;
  const say = useSay();
  const value = useValue(props);
  const messageId = `${input.id}-message`;
  return (
    <div ref={nameMessage(messageId)}>
      <BooleanInput
        {...input}
        // The manifest's default applies, not react-admin's `false`.
        defaultValue={null}
        label={say(flagWord(field, value))}
        slotProps={{
          input: { role: 'switch', 'aria-label': say(field.label), 'aria-describedby': messageId },
        }}
      />
    </div>
  );
}

export function ChoicesInput({ field, input }: InputProps<ChoicesField>): ReactElement {
  const { id, ...boxes } = input;
  const say = useSay();
  const messageId = `${id}-message`;
  const inDeclaredOrder = (ticked: unknown[]): unknown[] =>
    field.choices.map(({ value }) => value).filter((value) => ticked.includes(value));
  // The group is named here, because react-admin would copy its attributes to every box.
  return (
    <div
      ref={nameMessage(messageId)}
      id={id}
      role="group"
      aria-label={say(field.label)}
      aria-describedby={messageId}
    >
      <CheckboxGroupInput
        {...boxes}
        label={false}
        choices={choiceItems(field.choices, say)}
        parse={inDeclaredOrder}
      />
    </div>
  );
}

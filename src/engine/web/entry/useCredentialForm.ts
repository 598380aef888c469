import { useState, type ComponentProps, type SubmitEvent } from 'react';
import type { Label } from '@/config';
import { ApiError } from '../api/ApiError';
import { useSay } from '../i18n/say';
import { ignoreComposingEnter } from '../widgets/composition';

type Texts<Name extends string> = Readonly<Record<Name, string>>;

interface Options<Name extends string> {
  readonly empty: Texts<Name>;
  readonly check: (values: Texts<Name>) => Record<Name, Label | undefined>;
  /** Leaves the form when it succeeds. */
  readonly send: (values: Texts<Name>) => Promise<void>;
  /** The server's name for an input, where it has another. */
  readonly sentAs?: Partial<Record<string, string>>;
}

export interface BoundInput {
  readonly name: string;
  readonly value: string;
  readonly error: string | undefined;
  readonly onChange: (value: string) => void;
}

interface CredentialForm<Name extends string> {
  readonly busy: boolean;
  readonly form: ComponentProps<'form'>;
  readonly input: (name: Name) => BoundInput;
}

/** The state of a small form, for the pages that load before any form library. */
export function useCredentialForm<Name extends string>({
  empty,
  check,
  send,
  sentAs = {},
}: Options<Name>): CredentialForm<Name> {
  const say = useSay();
  const [values, setValues] = useState(empty);
  const [tried, setTried] = useState(false);
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState<Partial<Record<string, string>>>({});
  const problems = check(values);

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    setTried(true);
    const inputs = [...event.currentTarget.querySelectorAll('input')];
    const faulty = inputs.find(({ name }) => problems[name as Name]);
    faulty?.focus();
    if (faulty || busy) {
      return;
    }
    setBusy(true);
    send(values).catch((error: unknown) => {
      const errors = (error instanceof ApiError && error.body.errors) || {};
      setRefused(errors);
      setBusy(false);
      inputs.find(({ name }) => errors[sentAs[name] ?? name])?.focus();
    });
  }

  function input(name: Name): BoundInput {
    const problem = tried ? problems[name] : undefined;
    return {
      name,
      value: values[name],
      error: problem ? say(problem) : refused[sentAs[name] ?? name],
      onChange(value) {
        setValues((typed) => ({ ...typed, [name]: value }));
        setRefused({});
      },
    };
  }

  return {
    busy,
    form: {
      className: 'credential-form',
      noValidate: true,
      onSubmit: submit,
      onKeyDown: ignoreComposingEnter,
    },
    input,
  };
}

import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import type { Values } from '../../core/resource';
import type { ApiError } from '../api/ApiError';
import { useSay } from '../i18n/say';
import { Notice } from '../Notice';
import { inputsOfRow } from '../shownFields';
import type { Draft } from './draft';

interface RefusalNoticeProps {
  readonly draft: Draft;
  readonly refusal: ApiError;
}

/** Puts each of the server's errors on its input, and shows those that have no input. */
export function RefusalNotice({ draft, refusal }: RefusalNoticeProps): ReactNode {
  const { resource, viewer } = draft;
  const say = useSay();
  const { getValues, setError } = useFormContext<Values>();
  const inputs = inputsOfRow(resource, viewer, getValues()).map(([name]) => name);
  const errors = Object.entries(refusal.body.errors ?? {});

  // Set on anything but an input, an error would never clear and would block every later save.
  const markInputs = useEffectEvent(() => {
    errors
      .filter(([name]) => inputs.includes(name))
      .forEach(([name, message], index) =>
        setError(name, { type: 'server', message }, { shouldFocus: index === 0 }),
      );
  });
  useEffect(() => markInputs(), [refusal]);

  const elsewhere = errors
    .filter(([name]) => !inputs.includes(name))
    .map(([name, message]) => {
      const label = resource.fields[name]?.label;
      return label ? say([`${label[0]}：${message}`, `${label[1]}: ${message}`]) : message;
    });
  const lines = errors.length > 0 ? elsewhere : [refusal.message];
  return (
    lines.length > 0 && (
      <Notice severity="error">
        {lines.map((line) => (
          <div key={line}>{line}</div>
        ))}
      </Notice>
    )
  );
}

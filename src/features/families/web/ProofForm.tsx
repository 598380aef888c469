import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import type { Label } from '../../../config/label';
import { call } from '../../../dataProvider/client';
import type { Report } from '../../../dental/report';
import { parseField } from '../../../engine/core/parse';
import { mask } from '../../../engine/core/personal';
import { useCredentialForm, type BoundInput } from '../../../engine/web/entry/useCredentialForm';
import { useSay } from '../../../engine/web/i18n/say';
import { PROOF_FIELDS, REPORT_CALLS } from '../calls';

interface ProofInputProps
  extends BoundInput, Pick<ComponentProps<'input'>, 'inputMode' | 'required'> {
  readonly label: Label;
  readonly hint: Label;
}

function ProofInput({ label, hint, error, onChange, ...input }: ProofInputProps): ReactNode {
  const say = useSay();
  const id = useId();
  return (
    <div className="parent-input">
      <label htmlFor={id}>{say(label)}</label>
      <input
        {...input}
        id={id}
        autoComplete="off"
        aria-invalid={error !== undefined}
        aria-describedby={`${id}-hint`}
        onChange={({ target }) => onChange(target.value)}
      />
      <p id={`${id}-hint`} aria-live="polite">
        {error ?? say(hint)}
      </p>
    </div>
  );
}

interface Props {
  readonly idCard: string;
  readonly onFound: (reports: Report[]) => void;
}

/** It always offers the phone's digits, since asking only for some would tell who is on record. */
export function ProofForm({ idCard, onFound }: Props): ReactNode {
  const say = useSay();
  const [refusal, setRefusal] = useState<string>();
  const { busy, form, input } = useCredentialForm({
    empty: { name: '', phoneDigits: '' },
    check: ({ name, phoneDigits }) => ({
      name: parseField(PROOF_FIELDS.name, name).problem,
      phoneDigits: parseField(PROOF_FIELDS.phoneDigits, phoneDigits).problem && [
        '请输入 4 位数字',
        'Enter 4 digits',
      ],
    }),
    async send(proof) {
      setRefusal(undefined);
      try {
        const body = { ...proof, idCard };
        onFound(await call<Report[]>('POST', REPORT_CALLS.byIdCard, { body, quiet: true }));
      } catch (error) {
        setRefusal((error as Error).message);
        throw error;
      }
    },
  });
  return (
    <form {...form} className="parent-card">
      <h1>{say(['查询孩子的口腔检查结果', "See your child's dental exam"])}</h1>
      <p className="parent-lead">
        {say(PROOF_FIELDS.idCard.label)} {mask(idCard)}
      </p>
      <p>
        {say([
          '为保护孩子的隐私，请先核对两项信息。',
          "To keep your child's result private, please confirm two things.",
        ])}
      </p>
      <ProofInput
        {...input('name')}
        required
        label={PROOF_FIELDS.name.label}
        hint={['与学校名单上的一致', "As on the school's class list"]}
      />
      <ProofInput
        {...input('phoneDigits')}
        inputMode="numeric"
        label={PROOF_FIELDS.phoneDigits.label}
        hint={[
          '留给学校的电话；没有留过可不填',
          'The phone you gave the school. If none, leave it empty',
        ]}
      />
      {refusal && (
        <p className="parent-refusal" role="alert">
          {refusal}
        </p>
      )}
      <button type="submit" className="button filled" aria-disabled={busy}>
        {say(['查看结果', 'See the result'])}
      </button>
    </form>
  );
}

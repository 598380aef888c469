// The letter, its questions and the signature. A first answer also asks whose guardian this is.
import { useState, type ReactNode } from 'react';
import { verbatim, type Label } from '@/config';
import { relations } from '@/dental/case';
import { parseField } from '@/engine/core/parse';
import { Code } from '@/engine/core/wire';
import { ApiError, newRequestId } from '@/engine/web/api/ApiError';
import { useCredentialForm, type BoundInput } from '@/engine/web/entry/useCredentialForm';
import { useSay } from '@/engine/web/i18n/say';
import { ParentInput } from '@/features/families/web';
import {
  CLAIM_TEXTS,
  NO_PROOF,
  signatureProblem,
  type Answer,
  type Claim,
  type Letter,
} from '../calls';
import { SignaturePad } from './SignaturePad';
import './consent.css';

type Options = readonly { readonly value: string; readonly label: Label }[];

const DECISIONS: Options = [
  { value: 'given', label: ['同意', 'I agree'] },
  { value: 'refused', label: ['不同意', 'I do not agree'] },
];

const YES_OR_NO: Options = [
  { value: 'no', label: ['没有', 'No'] },
  { value: 'yes', label: ['有', 'Yes'] },
];

const CHOOSE: Label = ['请选择一项', 'Choose one'];

interface ChoiceProps extends BoundInput {
  readonly label: Label;
  readonly options: Options;
  readonly hint?: Label;
}

function Choice({ label, options, hint, name, value, error, onChange }: ChoiceProps): ReactNode {
  const say = useSay();
  return (
    <fieldset className="consent-choice" data-invalid={error !== undefined}>
      <legend>{say(label)}</legend>
      <div>
        {options.map((option) => (
          <label key={option.value} data-chosen={option.value === value}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {say(option.label)}
          </label>
        ))}
      </div>
      <p aria-live="polite">{error ?? (hint && say(hint))}</p>
    </fieldset>
  );
}

export function LetterText({ letter }: { readonly letter: Letter }): ReactNode {
  return letter.paragraphs.map((paragraph, index) => <p key={index}>{paragraph}</p>);
}

function ClaimInputs({ input }: { readonly input: (name: string) => BoundInput }): ReactNode {
  const say = useSay();
  return (
    <section className="parent-card">
      <h2>{say(['孩子和家长', 'You and your child'])}</h2>
      <ParentInput
        {...input('name')}
        required
        label={CLAIM_TEXTS.name.label}
        hint={['与学校名单上的一致', "As on the school's class list"]}
      />
      <ParentInput
        {...input('phoneDigits')}
        inputMode="numeric"
        label={CLAIM_TEXTS.phoneDigits.label}
        hint={[
          '留给学校的那个电话，可能是另一位家长的',
          "The phone that the school has, which may be the other guardian's",
        ]}
      />
      <ParentInput
        {...input('birthDate')}
        type="date"
        label={CLAIM_TEXTS.birthDate.label}
        hint={[
          '没有给学校留过电话，或不确定时，请填写',
          'If the school has no phone, or you are not sure',
        ]}
      />
      <ParentInput
        {...input('guardianName')}
        required
        label={CLAIM_TEXTS.guardianName.label}
        hint={['填写本回执的人', 'Of whoever is answering']}
      />
      <Choice
        {...input('relation')}
        label={['您是孩子的', "You are the child's"]}
        options={relations}
      />
    </section>
  );
}

type Texts = Readonly<Record<string, string>>;

function claimProblems(values: Texts): Record<string, Label | undefined> {
  const problem = (name: keyof typeof CLAIM_TEXTS): Label | undefined =>
    parseField(CLAIM_TEXTS[name], values[name]).problem;
  const isProved = values.phoneDigits?.trim() || values.birthDate;
  return {
    name: problem('name'),
    phoneDigits: isProved
      ? problem('phoneDigits') && ['请输入 4 位数字', 'Enter 4 digits']
      : NO_PROOF,
    birthDate: problem('birthDate'),
    guardianName: problem('guardianName'),
    relation: values.relation ? undefined : CHOOSE,
  };
}

const NO_CLAIM = { name: '', phoneDigits: '', birthDate: '', guardianName: '', relation: '' };

interface Props {
  readonly letter: Letter;
  readonly asksClaim: boolean;
  readonly onSend: (answer: Answer, claim: Claim) => Promise<void>;
  /** The letter has changed, and is to be fetched again. */
  readonly onOutdated: () => void;
}

export function AnswerForm({ letter, asksClaim, onSend, onOutdated }: Props): ReactNode {
  const say = useSay();
  const [requestId] = useState(newRequestId);
  const [refusal, setRefusal] = useState<string>();
  const asked = letter.questions.map(({ value }) => value);
  const choices = [...asked, 'treatment', 'keepData'];
  const { busy, form, input } = useCredentialForm<string>({
    empty: {
      ...NO_CLAIM,
      ...Object.fromEntries(choices.map((name) => [name, ''])),
      signature: '[]',
    },
    check: (values) => ({
      ...(asksClaim && claimProblems(values)),
      ...Object.fromEntries(choices.map((name) => [name, values[name] ? undefined : CHOOSE])),
      signature: signatureProblem(JSON.parse(String(values.signature))),
    }),
    async send(values) {
      setRefusal(undefined);
      const { name, phoneDigits, birthDate, guardianName, relation, treatment, keepData } = values;
      const answer = {
        letterVersion: letter.version,
        treatment,
        keepData,
        contraindications: asked.filter((one) => values[one] === 'yes'),
        signature: JSON.parse(String(values.signature)) as unknown,
        requestId,
      };
      const claim = { name, phoneDigits, birthDate, guardianName, relation };
      await onSend(answer as Answer, claim as Claim).catch((error: Error) => {
        setRefusal(error.message);
        if (error instanceof ApiError && error.status === Code.conflict) {
          onOutdated();
        }
        throw error;
      });
    },
  });
  return (
    <form {...form} className="consent">
      <section className="parent-card">
        <h2>{say(['告家长书', 'Letter to parents'])}</h2>
        <LetterText letter={letter} />
      </section>
      {asksClaim && <ClaimInputs input={input} />}
      <section className="parent-card">
        <h2>{say(['您的意见', 'Your answer'])}</h2>
        {letter.questions.map(({ value, text }) => (
          <Choice
            key={value}
            {...input(value)}
            label={[`孩子目前有没有${text}？`, `Does your child have this now: ${text}?`]}
            options={YES_OR_NO}
          />
        ))}
        <Choice {...input('treatment')} label={verbatim(letter.treatment)} options={DECISIONS} />
        <Choice
          {...input('keepData')}
          label={verbatim(letter.data)}
          options={DECISIONS}
          hint={[
            '不影响上一项。如不同意，医院会与您核实后删除孩子的身份信息，此后不能再查询结果',
            "This does not change the answer above. If you do not agree, the hospital checks with you and erases your child's identity, and the result can no longer be looked up",
          ]}
        />
        <SignaturePad {...input('signature')} />
        {refusal && (
          <p className="parent-refusal" role="alert">
            {refusal}
          </p>
        )}
        <button type="submit" className="button filled" aria-disabled={busy}>
          {say(busy ? ['正在提交…', 'Sending…'] : ['提交回执', 'Send my answer'])}
        </button>
      </section>
    </form>
  );
}

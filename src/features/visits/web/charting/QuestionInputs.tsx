import { FormHelperText } from '@mui/material';
import { Fragment, useId, type ReactNode } from 'react';
import { MAX_DATE } from '@/config';
import { questionField, type Answers } from '@/dental/answers';
import type { Question } from '@/dental/form';
import { parseField } from '@/engine/core/parse';
import { useSay } from '@/engine/web/i18n/say';
import { NumberInput } from '@/engine/web/widgets/NumberInput';
import { calendarInput, TextBox } from '@/engine/web/widgets/TextBox';
import { Toggles } from './inputs';

type Answer = Answers[string];

interface QuestionProps {
  readonly question: Question;
  readonly answer: Answer | undefined;
  readonly onChange: (answer: Answer) => void;
}

function Chosen({ question, answer, onChange }: QuestionProps): ReactNode {
  const chosen = [answer ?? []].flat().map(String);
  return (
    <Toggles
      label={question.text}
      required={question.required}
      options={question.options.map((option) => ({ value: option, text: option }))}
      chosen={chosen}
      onChange={(all) => onChange(question.kind === 'multiple' ? all : (all.at(-1) ?? ''))}
    />
  );
}

function Typed({ question, answer, onChange }: QuestionProps): ReactNode {
  const { text, kind, required } = question;
  const say = useSay();
  const id = useId();
  const field = questionField(question);
  const problem =
    field.kind === 'number' && answer !== undefined ? parseField(field, answer).problem : undefined;
  const describedBy = problem && `${id}-problem`;
  const control = { id, required, invalid: problem !== undefined, describedBy };
  const value = String(answer ?? '');
  const { onKeyUp, ...day } = calendarInput(value, onChange);
  return (
    <div className="exam-field">
      <label htmlFor={control.id} data-required={required || undefined}>
        {text}
      </label>
      {field.kind === 'number' && (
        <div>
          <NumberInput control={control} field={field} value={value} onChange={onChange} />
          {problem && (
            <FormHelperText id={describedBy} error>
              {say(problem)}
            </FormHelperText>
          )}
        </div>
      )}
      {kind === 'date' && (
        <TextBox control={control} type="date" {...day} input={{ max: MAX_DATE, onKeyUp }} />
      )}
      {kind === 'text' && (
        <TextBox
          control={control}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </div>
  );
}

interface Props {
  readonly questions: readonly Question[];
  readonly answers: Answers | null;
  readonly onChange: (answers: Answers) => void;
}

/** A form's questions under their section headings. An emptied answer leaves `answers`. */
export function QuestionInputs({ questions, answers, onChange }: Props): ReactNode {
  const answer = (id: number, given: Answer): void => {
    const { [id]: _earlier, ...others } = answers ?? {};
    onChange(String(given) === '' ? others : { ...others, [id]: given });
  };
  return (
    <div className="exam-fields">
      {questions.map((question, index) => {
        const { id, category, kind } = question;
        const Input = kind === 'single' || kind === 'multiple' ? Chosen : Typed;
        return (
          <Fragment key={id}>
            {category !== questions[index - 1]?.category && <h3>{category}</h3>}
            <Input
              question={question}
              answer={answers?.[id]}
              onChange={(given) => answer(id, given)}
            />
          </Fragment>
        );
      })}
    </div>
  );
}

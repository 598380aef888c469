// One child on the teacher's page: the tick for a paper slip, and its undoing.
import { useState, type FormEvent, type ReactNode } from 'react';
import { verbatim, type Label } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import type { Decision, Pupil, TeacherView, Tick } from '@/features/consent/calls';

/** Without a tick, it undoes the last. */
export type SendTick = (pupil: Pupil, tick?: Tick) => Promise<void>;

export function pupilName({ name, bornIn }: Pupil): Label {
  return bornIn ? [`${name}（${bornIn} 生）`, `${name} (born ${bornIn})`] : verbatim(name);
}

const DECISIONS: Readonly<Record<Decision, Label>> = {
  given: ['同意', 'Agrees'],
  refused: ['不同意', 'Refuses'],
};

const ASKED = {
  treatment: ['是否同意操作', 'Treatment'],
  keepData: ['是否同意保存信息', 'Keeping the data'],
} as const;

interface FormProps {
  readonly questions: TeacherView['questions'];
  readonly busy: boolean;
  readonly onTick: (tick: Tick) => void;
}

/** Copies a slip's boxes. The second question may have been left blank. */
function SlipForm({ questions, busy, onTick }: FormProps): ReactNode {
  const say = useSay();
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    onTick({
      treatment: form.get('treatment') as Decision,
      keepData: form.get('keepData') as Decision | null,
      contraindications: form.getAll('contraindications') as string[],
    });
  };
  return (
    <form onSubmit={submit}>
      {Object.entries(ASKED).map(([name, legend]) => (
        <fieldset key={name}>
          <legend>{say(legend)}</legend>
          {Object.entries(DECISIONS).map(([value, label]) => (
            <label key={value}>
              <input type="radio" name={name} value={value} required={name === 'treatment'} />
              {say(label)}
            </label>
          ))}
        </fieldset>
      ))}
      {questions.length > 0 && (
        <fieldset>
          <legend>{say(['孩子目前有', 'The child has'])}</legend>
          {questions.map(({ value, text }) => (
            <label key={value}>
              <input type="checkbox" name="contraindications" value={value} />
              {text}
            </label>
          ))}
        </fieldset>
      )}
      <button type="submit" className="button filled" disabled={busy}>
        {say(['登记', 'Record'])}
      </button>
    </form>
  );
}

interface RowProps extends Pick<FormProps, 'questions'> {
  readonly pupil: Pupil;
  readonly send: SendTick;
}

export function PupilRow({ pupil, questions, send }: RowProps): ReactNode {
  const say = useSay();
  const [open, setOpen] = useState(false);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const tick = (slip?: Tick): void => {
    setBusy(true);
    setRefusal(undefined);
    void send(pupil, slip)
      .then(
        () => setOpen(false),
        (error: Error) => setRefusal(error.message),
      )
      .finally(() => setBusy(false));
  };
  const button = (label: Label, onClick: () => void): ReactNode => (
    <button type="button" className="button" disabled={busy} onClick={onClick}>
      {say(label)}
    </button>
  );
  // A slip is still taken when the phone's answer arrives while it is being copied.
  const takesSlip = !pupil.slip && (!pupil.answered || open);
  return (
    <li>
      <span>{say(pupilName(pupil))}</span>
      {takesSlip && (
        <>
          {open ? (
            <i />
          ) : (
            button(DECISIONS.given, () => tick({ treatment: 'given', keepData: 'given' }))
          )}
          {button(open ? ['收起', 'Close'] : ['其他', 'Other'], () => setOpen(!open))}
          {open && <SlipForm questions={questions} busy={busy} onTick={tick} />}
        </>
      )}
      {/* Undo is not where “Agrees” was, so a double tap does not take the tick back. */}
      {!takesSlip && <b>✓ {say(pupil.slip ? DECISIONS[pupil.slip] : ['已回复', 'Answered'])}</b>}
      {pupil.slip && button(['撤销', 'Undo'], () => tick())}
      {refusal && (
        <p className="parent-refusal" role="alert">
          {refusal}
        </p>
      )}
    </li>
  );
}

// What two devices have recorded differently of one child, side by side, with a choice for each.
import { useState, type ReactNode } from 'react';
import { useSession } from '@/authProvider/session';
import { verbatim, type Label } from '@/config';
import { describeTooth, toothName } from '@/dental/describe';
import type { ExamForm } from '@/dental/form';
import type { Side } from '@/dental/mergeCharts';
import { sittingsIn, toothEntries, type Sitting, type Teeth } from '@/dental/teeth';
import type { Fields } from '@/engine/core/fields';
import type { Values } from '@/engine/core/resource';
import type { Option } from '@/engine/core/wire';
import { useSay, type Say } from '@/engine/web/i18n/say';
import { plainText } from '@/engine/web/kinds';
import { asList, joined } from '@/engine/web/kinds/renderer';
import { caseResource } from '@/resources/case';
import { caseFieldLabel } from '../charting/inputs';
import { KeyButton } from '../charting/KeyButton';
import type { Choices, Clash } from '../queue/merge';
import { pathogenLeaves } from './Details';
import { sittingInWords } from './Recorded';
import './clashes.css';

const FIELDS: Fields = caseResource.fields;

function inWords(name: string, value: unknown, known: readonly Option[], say: Say): string {
  const field = FIELDS[name];
  if (name === 'teeth') {
    return toothEntries(value as Teeth)
      .map(([number, tooth]) => `${number} ${say(describeTooth(number, tooth))}`)
      .join(say(['；', '; ']));
  }
  if (name === 'sittings') {
    return (value as Sitting[])
      .map((sitting) => sittingInWords(sitting, known, say))
      .join(say(['；', '; ']));
  }
  if (name === 'answers') {
    return joined(
      Object.values(value ?? {})
        .flatMap(asList)
        .map(String),
      say,
    );
  }
  if (field?.kind === 'reference' || field?.kind === 'references') {
    return joined(
      asList(value).map((id) => known.find((one) => one.id === id)?.name ?? '…'),
      say,
    );
  }
  if (field?.kind === 'flag' && value) {
    return say(field.label);
  }
  return field ? plainText({ field, value, named: undefined }, say) : '';
}

/** Puts a value of a case's field into words. */
export function useWords(doctors: readonly Option[]): (name: string, value: unknown) => string {
  const say = useSay();
  const pathogens = pathogenLeaves(useSession().dictionaries.pathogens);
  return (name, value) => inWords(name, value, name === 'pathogenIds' ? pathogens : doctors, say);
}

function subject({ key }: Clash, form: ExamForm | undefined): Label {
  const [name = '', id] = key.split('.');
  const question = name === 'answers' && form?.questions.find((one) => String(one.id) === id);
  if (name === 'teeth') {
    const [zh, en] = toothName(Number(id));
    return [`${id} ${zh}`, `${id} ${en}`];
  }
  if (name === 'exam') {
    return ['整次检查（一方已撤销）', 'The whole exam, which one took back'];
  }
  return question ? verbatim(question.text) : caseFieldLabel(name);
}

const SIDES: readonly (readonly [Side, heading: Label, all: Label])[] = [
  ['mine', ['我录入的', 'What I typed'], ['全选我的', 'All mine']],
  ['theirs', ['服务器上的', 'On the server'], ['全选服务器的', "All the server's"]],
];

interface Props {
  readonly clashes: readonly Clash[];
  readonly doctors: readonly Option[];
  readonly form?: ExamForm;
  readonly onSave: (choices: Choices) => void;
}

export function Clashes({ clashes, doctors, form, onSave }: Props): ReactNode {
  const say = useSay();
  const words = useWords(doctors);
  const [picked, setPicked] = useState<Choices>({});
  // A choice lapses if what it was made between changes.
  const idOf = (clash: Clash): string => JSON.stringify(clash);
  const pick = (side: Side, among: readonly Clash[]): void =>
    setPicked({ ...picked, ...Object.fromEntries(among.map((one) => [idOf(one), side])) });
  const choices = Object.fromEntries(clashes.map((one) => [one.key, picked[idOf(one)]]));
  const left = clashes.filter(({ key }) => !choices[key]).length;
  const described = (values: Values): ReactNode => (
    <>
      {Object.entries(values)
        .map(([name, value]) => (value || value === 0 ? words(name, value) : ''))
        .filter(Boolean)
        .join(' · ') || say(['未记录', 'Not recorded'])}
      {sittingsIn(values.teeth as Teeth | undefined).map((sitting) => (
        <small key={[sitting.surface, ...sitting.teeth].join()}>
          {sittingInWords({ ...sitting, teeth: [] }, doctors, say)}
        </small>
      ))}
    </>
  );
  return (
    <div className="exam-clashes">
      <b>
        {say([
          `有 ${clashes.length} 处与服务器上的记录不同，请逐项选择。其余内容两边的都会保留。`,
          `Differences from the server's record: ${clashes.length}. Choose for each. All else is kept from both.`,
        ])}
      </b>
      <table>
        <thead>
          <tr>
            <th>{say(['项目', 'Field'])}</th>
            {SIDES.map(([side, heading]) => (
              <th key={side}>{say(heading)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {clashes.map((clash) => (
            <tr key={clash.key}>
              <th scope="row">{say(subject(clash, form))}</th>
              {SIDES.map(([side]) => (
                <td key={side}>
                  <button
                    type="button"
                    className="exam-toggle"
                    aria-pressed={choices[clash.key] === side}
                    onClick={() => pick(side, [clash])}
                  >
                    {described(clash[side])}
                  </button>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <div className="exam-toggles">
        {clashes.length > 1 &&
          SIDES.map(([side, , all]) => (
            <KeyButton key={side} label={all} onClick={() => pick(side, clashes)} />
          ))}
        <KeyButton
          label={['按所选保存', 'Save as chosen']}
          data-primary
          disabled={left > 0}
          onClick={() => onSave(choices)}
        />
      </div>
    </div>
  );
}

import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { useSession } from '../../../../authProvider/session';
import type { Label } from '../../../../config/label';
import { describeTooth } from '../../../../dental/describe';
import { toothEntries, type Teeth } from '../../../../dental/teeth';
import type { Fields } from '../../../../engine/core/fields';
import { sameValue } from '../../../../engine/core/record';
import type { Values } from '../../../../engine/core/resource';
import type { Option } from '../../../../engine/core/wire/answer';
import { confirm } from '../../../../engine/web/feedback';
import { useSay } from '../../../../engine/web/i18n/say';
import { plainText } from '../../../../engine/web/kinds';
import { asList, joined, type Say } from '../../../../engine/web/kinds/renderer';
import { caseResource } from '../../../../resources/case';
import type { Case } from '../../calls';
import { KeyButton } from '../charting/KeyButton';
import { caseFieldLabel } from '../charting/ProblemList';
import type { Save } from '../queue/save';
import { leavesOf } from './Details';

const FIELDS: Fields = caseResource.fields;

function inWords(name: string, value: unknown, known: readonly Option[], say: Say): string {
  const field = FIELDS[name];
  if (name === 'teeth') {
    return toothEntries(value as Teeth)
      .map(([number, tooth]) => `${number} ${say(describeTooth(number, tooth))}`)
      .join(say(['；', '; ']));
  }
  if (name === 'answers') {
    return joined(Object.values(value ?? {}).map(String), say);
  }
  if (field?.kind === 'reference' || field?.kind === 'references') {
    return joined(
      asList(value).map((id) => known.find((one) => one.id === id)?.name ?? '…'),
      say,
    );
  }
  return field ? plainText({ field, value, named: undefined }, say) : '';
}

const DISCARD: Label = ['放弃我的修改', 'Discard mine'];

interface Props {
  /** One child's, of which one is held. */
  readonly saves: readonly Save[];
  /** Absent when the child is no longer on this sheet. */
  readonly stored?: Case;
  readonly doctors: readonly Option[];
  readonly onSave?: () => void;
  readonly onDiscard: () => void;
}

/** Why a save was not accepted, what was typed beside what the server has, and the ways on. */
export function HeldSave({ saves, stored, doctors, onSave, onDiscard }: Props): ReactNode {
  const say = useSay();
  const pathogens = leavesOf(useSession().dictionaries.pathogens);
  const hold = saves.find((save) => save.hold)?.hold;
  const typed = saves.reduce<Values>((all, { changes }) => ({ ...all, ...changes }), {});
  const cell = (name: string, value: unknown): ReactNode => (
    <td>{inWords(name, value, name === 'pathogenIds' ? pathogens : doctors, say) || '—'}</td>
  );
  const discard = async (): Promise<void> => {
    const message = say([
      '放弃后，这些录入的内容无法找回。',
      'What you typed cannot be brought back.',
    ]);
    if (await confirm({ message, ok: say(DISCARD), danger: true })) {
      onDiscard();
    }
  };
  return (
    <Alert severity="error" className="exam-held">
      <b>{hold?.message}</b>
      {!stored && (
        <div>{say(['该儿童已不在本名单中。', 'This child is no longer on this roster.'])}</div>
      )}
      <table>
        <thead>
          <tr>
            <th>{say(['项目', 'Field'])}</th>
            <th>{say(['我录入的', 'What I typed'])}</th>
            {stored && <th>{say(['服务器上的', 'On the server'])}</th>}
          </tr>
        </thead>
        <tbody>
          {Object.keys(typed)
            .filter((name) => !sameValue(typed[name], stored?.[name]))
            .map((name) => (
              <tr key={name}>
                <th scope="row">{say(caseFieldLabel(name))}</th>
                {cell(name, typed[name])}
                {stored && cell(name, stored[name])}
              </tr>
            ))}
        </tbody>
      </table>
      <div className="exam-toggles">
        {onSave && (
          <KeyButton
            label={
              hold?.kind === 'conflict'
                ? ['以我的为准', 'Keep mine']
                : ['改正后重新保存', 'Save again, as corrected']
            }
            onClick={onSave}
          />
        )}
        <KeyButton label={DISCARD} onClick={() => void discard()} />
      </div>
    </Alert>
  );
}

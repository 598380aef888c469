// Tells the user of saves that cannot be stored or sent, or that the server did not accept.
import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { useSession } from '@/authProvider/session';
import type { Label } from '@/config';
import { describeTooth } from '@/dental/describe';
import { toothEntries, withoutStamps, type Sitting, type Teeth } from '@/dental/teeth';
import type { Fields } from '@/engine/core/fields';
import { sameValue } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import type { Option } from '@/engine/core/wire';
import { useObserved } from '@/engine/web/browser/observable';
import { confirm } from '@/engine/web/feedback';
import { useSay, type Say } from '@/engine/web/i18n/say';
import { plainText } from '@/engine/web/kinds';
import { asList, joined } from '@/engine/web/kinds/renderer';
import { caseResource } from '@/resources/case';
import type { Case, Sheet } from '../../calls';
import { caseFieldLabel } from '../charting/inputs';
import { KeyButton } from '../charting/KeyButton';
import { enqueue, queueTrouble, waitingSaves } from '../queue';
import { toCorrections } from '../queue/merge';
import type { Changes, Save } from '../queue/saves';
import { pathogenLeaves } from './Details';
import { CONFIRM_AND_SAVE } from './queries';
import { sittingInWords, SITTINGS } from './Recorded';

/** Says when saves cannot be kept or cannot be sent, and is silent while all is well. */
export function QueueNotice({ storageFailed }: { readonly storageFailed: boolean }): ReactNode {
  const say = useSay();
  const trouble = useObserved(queueTrouble);
  const count = useObserved(waitingSaves).length;
  if (storageFailed || trouble === 'storage') {
    return (
      <Alert severity="error">
        {say([
          '无法保存：浏览器的本地存储已满或不可用。录入的内容仍在本页，请勿关闭；清理设备空间或退出无痕模式后再保存。',
          "Cannot save: the browser's storage is full or unavailable. What you typed is still on this page, so keep it open. Free some space or leave private browsing, then save again.",
        ])}
      </Alert>
    );
  }
  return (
    trouble &&
    count > 0 && (
      <Alert severity="warning" role="status" className="exam-offline">
        {say([
          `暂时连不上服务器。${count} 条记录已存在本机，联网后自动上传，可以继续检查。`,
          `The server is out of reach. ${count} saved on this device will be sent by themselves. Carry on.`,
        ])}
      </Alert>
    )
  );
}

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

function resendLabel(hold: Save['hold']): Label {
  if (hold?.doubts) {
    return CONFIRM_AND_SAVE;
  }
  return hold?.kind === 'conflict'
    ? ['以我的为准', 'Keep mine']
    : ['改正后重新保存', 'Save again, as corrected'];
}

interface HeldSaveProps {
  /** One child's waiting saves. One of them is held. */
  readonly saves: readonly Save[];
  /** Absent when the child is no longer on this sheet. */
  readonly stored?: Case;
  readonly doctors: readonly Option[];
  readonly onSave?: () => void;
  readonly onDiscard: () => void;
}

/** Says why a save was refused, compares it with the server's case, and offers to resend or discard. */
export function HeldSave({ saves, stored, doctors, onSave, onDiscard }: HeldSaveProps): ReactNode {
  const say = useSay();
  const pathogens = pathogenLeaves(useSession().dictionaries.pathogens);
  const hold = saves.find((save) => save.hold)?.hold;
  const { confirmed: _confirmed, ...typed } = saves.reduce<Changes>(
    (all, { changes }) => ({ ...all, ...changes }),
    {},
  );
  const theirs: Values | undefined = stored && {
    ...stored,
    teeth: withoutStamps(stored.teeth),
    sittings: toCorrections(stored.teeth, typed.sittings?.flatMap(({ teeth }) => teeth) ?? []),
  };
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
          {Object.entries(typed)
            .filter(([name, value]) => !sameValue(value, theirs?.[name]))
            .map(([name, value]) => (
              <tr key={name}>
                <th scope="row">{say(name === 'sittings' ? SITTINGS : caseFieldLabel(name))}</th>
                {cell(name, value)}
                {theirs && cell(name, theirs[name])}
              </tr>
            ))}
        </tbody>
      </table>
      <div className="exam-toggles">
        {onSave && <KeyButton label={resendLabel(hold)} onClick={onSave} />}
        <KeyButton label={DISCARD} onClick={() => void discard()} />
      </div>
    </Alert>
  );
}

interface OrphanedSavesProps {
  readonly modelId: number;
  /** Absent when the model itself is gone, or no longer the user's. */
  readonly sheet?: Sheet;
}

/** The held saves of children who have left the roster, and so cannot be opened in the editor. */
export function OrphanedSaves({ modelId, sheet }: OrphanedSavesProps): ReactNode {
  const saves = useObserved(waitingSaves).filter((save) => save.modelId === modelId);
  return saves
    .filter(({ hold, caseId }) => hold && !sheet?.cases.some(({ id }) => id === caseId))
    .map(({ caseId }) => {
      const childSaves = saves.filter((save) => save.caseId === caseId);
      return (
        <HeldSave
          key={caseId}
          saves={childSaves}
          doctors={sheet?.doctors ?? []}
          onDiscard={() => void enqueue([], childSaves)}
        />
      );
    });
}

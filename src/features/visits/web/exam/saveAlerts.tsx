// Tells the user of saves that cannot be stored or sent, or that the server did not accept.
import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import type { Label } from '@/config';
import type { ExamForm } from '@/dental/form';
import type { Values } from '@/engine/core/resource';
import type { Option } from '@/engine/core/wire';
import { useObserved } from '@/engine/web/browser/observable';
import { confirm } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import type { Case } from '../../calls';
import { caseFieldLabel } from '../charting/inputs';
import { KeyButton } from '../charting/KeyButton';
import { queueTrouble, waitingWork } from '../queue';
import { merged, type Choices } from '../queue/merge';
import type { Changes, Save } from '../queue/saves';
import { Clashes, useWords } from './Clashes';
import { CONFIRM_AND_SAVE } from './queries';
import { SITTINGS } from './Recorded';

/** Says when saves cannot be kept or cannot be sent, and is silent while all is well. */
export function QueueNotice({ storageFailed }: { readonly storageFailed: boolean }): ReactNode {
  const say = useSay();
  const trouble = useObserved(queueTrouble);
  const count = useObserved(waitingWork).length;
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

const DISCARD: Label = ['放弃我的修改', 'Discard mine'];

function resendLabel(hold: Save['hold']): Label {
  if (hold?.doubts) {
    return CONFIRM_AND_SAVE;
  }
  return hold?.kind === 'conflict'
    ? ['合并后保存', 'Save, merged']
    : ['改正后重新保存', 'Save again, as corrected'];
}

interface HeldSaveProps {
  /** One child's waiting saves. One of them is held. */
  readonly saves: readonly Save[];
  /** Absent when the child is no longer on this sheet. */
  readonly stored?: Case;
  readonly doctors: readonly Option[];
  readonly form?: ExamForm;
  readonly onSave?: (choices: Choices) => void;
  readonly onDiscard: () => void;
  /** In place of the hold's message. */
  readonly reason?: ReactNode;
  /** Further ways out. */
  readonly children?: ReactNode;
}

/** Says why a save is held, compares it with the server's case, and offers to settle or discard it. */
export function HeldSave(props: HeldSaveProps): ReactNode {
  const { saves, stored, doctors, form, onSave, onDiscard, reason, children } = props;
  const say = useSay();
  const words = useWords(doctors);
  const hold = saves.find((save) => save.hold)?.hold;
  const { edit, clashes = [] } = stored ? merged(saves, stored) : {};
  if (onSave && clashes.length > 0) {
    return (
      <Alert severity="error" className="exam-held">
        {hold?.kind !== 'conflict' && <div>{hold?.message}</div>}
        <Clashes clashes={clashes} doctors={doctors} form={form} onSave={onSave} />
      </Alert>
    );
  }
  const { confirmed: _confirmed, ...typed } =
    edit?.changes ?? saves.reduce<Changes>((all, { changes }) => ({ ...all, ...changes }), {});
  const theirs: Values | undefined = edit?.before;
  const cell = (name: string, value: unknown): ReactNode => <td>{words(name, value) || '—'}</td>;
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
      {reason ?? <b>{hold?.message}</b>}
      <table hidden={saves.length === 0}>
        <thead>
          <tr>
            <th>{say(['项目', 'Field'])}</th>
            <th>{say(['我录入的', 'What I typed'])}</th>
            {stored && <th>{say(['服务器上的', 'On the server'])}</th>}
          </tr>
        </thead>
        <tbody>
          {Object.entries(typed).map(([name, value]) => (
            <tr key={name}>
              <th scope="row">{say(name === 'sittings' ? SITTINGS : caseFieldLabel(name))}</th>
              {cell(name, value)}
              {theirs && cell(name, theirs[name])}
            </tr>
          ))}
        </tbody>
      </table>
      <div className="exam-toggles">
        {children}
        {onSave && <KeyButton label={resendLabel(hold)} onClick={() => onSave({})} />}
        <KeyButton label={DISCARD} onClick={() => void discard()} />
      </div>
    </Alert>
  );
}

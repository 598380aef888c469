// The ways out for an exam that has no case: a walk-in whom the matcher asks about, or a case that has gone.
import { Box } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { currentSession } from '@/authProvider/session';
import { joinedBy, verbatim, type Label } from '@/config';
import { readRow } from '@/dataProvider/rows';
import { childLabel, ERASED } from '@/dental/case';
import { classLabel } from '@/dental/child';
import { only } from '@/engine/core/record';
import type { Option } from '@/engine/core/wire';
import { ApiError } from '@/engine/web/api/ApiError';
import { useSay } from '@/engine/web/i18n/say';
import { caseResource, childFields } from '@/resources/case';
import type { Case, Settlement } from '../../calls';
import { TargetSelect } from '../cases/misplacedExam';
import { KeyButton } from '../charting/KeyButton';
import { readKept } from '../kept/keeping';
import { keptSheets } from '../kept/sheets';
import { enqueue, retry } from '../queue';
import { aboutOf, hasChanges, type Changes, type Save } from '../queue/saves';
import { enrolledAgain, givenTo, walkIn } from '../queue/walkIns';
import { ChildQuestion, questionTitle } from '../roster/ChildQuestion';
import { SheetDialog } from './dialogs';
import { HeldSave, QueueNotice } from './saveAlerts';
import { WalkInDialog } from './WalkInDialog';

export const RETRY: Label = ['重试', 'Try again'];
const GIVE: Label = ['转给其他儿童', 'Give to another child'];
const ENROL_AGAIN: Label = ['重新登记', 'Enrol again'];
const CORRECT: Label = ['修改资料', 'Correct the details'];
const NOWHERE = { modelName: '', schoolName: null, schoolType: null };

/** Such as “张三 · 二年级1班”. Release 0.1.0 kept only the case's number. */
export function whose({ about, caseId }: Save): Label {
  if (!about) {
    return [`个案 ${caseId}`, `Case ${caseId}`];
  }
  const { child, schoolType } = about;
  const group = classLabel(schoolType, child.grade, child.className);
  return joinedBy([' · ', ' · '], [childLabel(child), group]);
}

interface GiveProps {
  readonly saves: readonly Save[];
  readonly modelId: number;
  readonly onFailure: (error: unknown) => void;
  readonly onClose: () => void;
}

function GiveDialog({ saves, modelId, onFailure, onClose }: GiveProps): ReactNode {
  const say = useSay();
  const [chosen, setChosen] = useState<Option[]>([]);
  const [isBusy, setBusy] = useState(false);
  const give = async (): Promise<void> => {
    setBusy(true);
    const target = await readRow<Case>(caseResource.name, chosen[0]?.id ?? 0, {});
    await enqueue([givenTo(saves, target, aboutOf(target))].filter(hasChanges), saves);
  };
  return (
    <SheetDialog
      title={GIVE}
      action={['转移', 'Move']}
      disabled={chosen.length === 0 || isBusy}
      onSubmit={() => void give().catch(onFailure).finally(onClose)}
      onClose={onClose}
    >
      <div>
        {say([
          '检查结果、操作记录、照片和备注将记到所选儿童名下。知情同意不转移。',
          'The findings, treatment, photos and note go to the chosen child. Consent does not.',
        ])}
      </div>
      <TargetSelect row={{ modelId }} value={chosen} onChange={setChosen} />
    </SheetDialog>
  );
}

function ownOption(): Option {
  const { id, name } = currentSession().user;
  return { id, name };
}

interface Props {
  /** One child's. */
  readonly saves: readonly [Save, ...Save[]];
  /** The kept visit's, if left out. */
  readonly doctors?: readonly Option[];
}

export function Homeless({ saves, doctors }: Props): ReactNode {
  const say = useSay();
  const [dialog, setDialog] = useState<'enrol' | 'give'>();
  const [storageFailed, setStorageFailed] = useState(false);
  const [first] = saves;
  const { modelId, about, enrol, hold } = first;
  const kept = useQuery({
    queryKey: ['kept doctors', modelId],
    queryFn: async () => (await readKept(keptSheets, modelId))?.doctors ?? [ownOption()],
  });
  const typed = saves.reduce<Changes>((all, { changes }) => ({ ...all, ...changes }), {});
  const child = { ...about?.child, ...only(typed, (name) => name in childFields) };
  const onFailure = (error: unknown): void => setStorageFailed(!(error instanceof ApiError));
  const resend = (match: Settlement | undefined): void =>
    void retry({ ...first, enrol: enrol && { match } }).catch(onFailure);
  const enrolAs = (details: Changes): Promise<void> => {
    const edits = enrolledAgain(saves, walkIn(modelId, details, about ?? NOWHERE));
    return enqueue(edits.filter(hasChanges), saves);
  };
  const close = (): void => setDialog(undefined);
  const enrolling = enrol ? CORRECT : ENROL_AGAIN;
  const reason: Label = hold?.question
    ? questionTitle(hold.question)
    : verbatim(hold?.message ?? '');
  return (
    <>
      <HeldSave
        saves={saves.filter((save) => !save.enrol)}
        doctors={doctors ?? kept.data ?? []}
        reason={
          <>
            <b>{say(joinedBy(['：', ': '], [whose(first), reason]))}</b>
            {hold?.question && (
              <Box sx={{ my: 1, p: 1, borderRadius: 1, bgcolor: 'background.paper' }}>
                <ChildQuestion
                  question={hold.question}
                  message={hold.message}
                  modelId={modelId}
                  schoolType={about?.schoolType ?? null}
                  child={child}
                  answer={hold.question.kind === 'transfer' ? enrol?.match : undefined}
                  onAnswer={resend}
                />
              </Box>
            )}
          </>
        }
        onDiscard={() => void enqueue([], saves).catch(onFailure)}
      >
        {child.name !== ERASED[0] && (
          <KeyButton label={enrolling} onClick={() => setDialog('enrol')} />
        )}
        {saves.some((save) => !save.enrol) && (
          <KeyButton label={GIVE} onClick={() => setDialog('give')} />
        )}
        <KeyButton label={RETRY} onClick={() => resend(enrol?.match)} />
      </HeldSave>
      {storageFailed && <QueueNotice storageFailed />}
      {dialog === 'enrol' && (
        <WalkInDialog
          title={enrolling}
          action={['登记', 'Enrol']}
          keptAs={`enrol ${first.id}`}
          initial={child}
          schoolType={about?.schoolType ?? null}
          onSubmit={enrolAs}
          onClose={close}
        />
      )}
      {dialog === 'give' && (
        <GiveDialog saves={saves} modelId={modelId} onFailure={onFailure} onClose={close} />
      )}
    </>
  );
}

// The dialog in which users manage their second factor and see their sessions.
import { Box, Button, Dialog, DialogContent, DialogTitle, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import { useSay } from '@/engine/web/i18n/say';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { Hint, ToneChip } from '@/engine/web/widgets/marks';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import { ACCOUNT_CALLS, type FactorState, type RecoveryCodes } from '../calls';
import { FactorSetUp, ProofForm, RecoveryCodeList } from './FactorForms';
import { SessionList } from './SessionList';

const PAPER = { paper: { sx: { width: 500 } } };

const TASKS = {
  enable: ['开启两步验证', 'Turn on two-step sign-in'],
  replace: ['更换验证器', 'Change authenticator'],
  renew: ['更新恢复码', 'New recovery codes'],
  disable: ['关闭两步验证', 'Turn off'],
} as const satisfies Record<string, Label>;

type Task = keyof typeof TASKS;

function TaskSteps({ task, onClose }: OverlayProps & { readonly task: Task }): ReactNode {
  const [codes, setCodes] = useState<RecoveryCodes>();
  if (task === 'enable' || task === 'replace') {
    return <FactorSetUp withCode={task === 'replace'} onCancel={onClose} onDone={onClose} />;
  }
  if (task === 'disable') {
    const path = ACCOUNT_CALLS.disableFactor;
    return <ProofForm path={path} withCode onAnswer={onClose} onCancel={onClose} />;
  }
  return codes ? (
    <RecoveryCodeList {...codes} onDone={onClose} />
  ) : (
    <ProofForm path={ACCOUNT_CALLS.renewCodes} withCode onAnswer={setCodes} onCancel={onClose} />
  );
}

function FactorSummary({ onChoose }: { readonly onChoose: (task: Task) => void }): ReactNode {
  const say = useSay();
  const query = useQuery({
    queryKey: ['ownFactor'],
    queryFn: () => call<FactorState>('GET', ACCOUNT_CALLS.factor),
    gcTime: 0,
  });
  if (!query.data) {
    return <Awaited query={query} />;
  }
  const { enabled, required, recoveryCodesLeft: left } = query.data;
  const whenOn: Task[] = required ? ['replace', 'renew'] : ['replace', 'renew', 'disable'];
  return (
    <Box sx={{ mb: 3 }}>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
        <Typography component="h3" sx={{ fontWeight: 600 }}>
          {say(['两步验证', 'Two-step sign-in'])}
        </Typography>
        <ToneChip tone={enabled ? 'success' : 'neutral'}>
          {say(enabled ? ['已开启', 'On'] : ['未开启', 'Off'])}
        </ToneChip>
      </Box>
      <Hint sx={{ my: 1 }}>
        {say([
          '登录时除密码外，还要输入手机验证器中的验证码。',
          'Signing in takes a code from an app on your phone, besides the password. ',
        ])}
        {enabled && say([`恢复码还剩 ${left} 个。`, `Recovery codes left: ${left}.`])}
      </Hint>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
        {(enabled ? whenOn : (['enable'] as const)).map((task) => (
          <Button
            key={task}
            variant={enabled ? 'outlined' : 'contained'}
            onClick={() => onChoose(task)}
          >
            {say(TASKS[task])}
          </Button>
        ))}
      </Box>
    </Box>
  );
}

export default function SecurityDialog({ onClose }: OverlayProps): ReactNode {
  const say = useSay();
  const [task, setTask] = useState<Task>();
  // Only its buttons leave a task: a stray click or key must not lose codes that are shown once.
  return task ? (
    <Dialog open slotProps={PAPER}>
      <DialogTitle>{say(TASKS[task])}</DialogTitle>
      <DialogContent>
        <TaskSteps task={task} onClose={() => setTask(undefined)} />
      </DialogContent>
    </Dialog>
  ) : (
    <Dialog open onClose={onClose} slotProps={PAPER}>
      <OverlayTitle label={['账号安全', 'Account security']} onClose={onClose} />
      <DialogContent>
        <FactorSummary onChoose={setTask} />
        <SessionList />
      </DialogContent>
    </Dialog>
  );
}

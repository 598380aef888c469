import PlayArrowOutlined from '@mui/icons-material/PlayArrowOutlined';
import Button from '@mui/material/Button';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { call } from '../../../dataProvider/client';
import { announceWrite } from '../../../dataProvider/rows';
import { toast } from '../../../engine/web/feedback';
import { useSay } from '../../../engine/web/i18n/say';
import { warning } from '../../../resources/warning';
import { WARNING_CALLS, type Evaluation } from '../calls';

export function EvaluateButton(): ReactElement {
  const say = useSay();
  const { mutate, isPending } = useMutation({
    mutationFn: () => call<Evaluation>('POST', WARNING_CALLS.evaluate, { body: {} }),
    onSuccess({ raised, cleared }) {
      announceWrite(warning.name);
      toast(
        say([
          `评估完成：新增 ${raised} 条，解除 ${cleared} 条`,
          `Evaluated: ${raised} raised, ${cleared} cleared`,
        ]),
        'success',
      );
    },
  });
  return (
    <Button
      variant="contained"
      startIcon={<PlayArrowOutlined />}
      loading={isPending}
      onClick={() => mutate()}
    >
      {say(['立即评估', 'Evaluate now'])}
    </Button>
  );
}

import Button from '@mui/material/Button';
import { useNavigate } from 'ra-core';
import { useState, type ReactElement } from 'react';
import { useSession } from '../../../authProvider/session';
import { can } from '../../../engine/core/permissions';
import { ActionDialog } from '../../../engine/web/form/ActionDialog';
import { useSay } from '../../../engine/web/i18n/say';
import { supervision } from '../../../resources/supervision';
import type { Supervision } from '../calls';
import { samplePrintPath, sheetPath } from './links';
import { isMine, isOffered } from './offered';
import { ReassignDialog } from './SamplingDialogs';

const LESSER = ['sendBack', 'reassign'];

interface Props {
  readonly row: Supervision;
  readonly onChanged: () => void;
}

/** The steps that this user can take now. The re-examination is submitted from its own sheet. */
export function StepButtons({ row, onChanged }: Props): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const { viewer } = useSession();
  const [name, setName] = useState('');
  const action = supervision.actions[name];
  const steps = Object.entries(supervision.actions).filter(
    ([each]) => each !== 'submit' && isOffered(each, row),
  );
  const close = (): void => {
    setName('');
    onChanged();
  };
  return (
    <>
      {isOffered('submit', row) && (
        <Button variant="contained" onClick={() => navigate(sheetPath(row.id))}>
          {say(['录入复核', 'Re-examine'])}
        </Button>
      )}
      {steps.map(([each, { label }]) => (
        <Button
          key={each}
          variant={LESSER.includes(each) ? 'outlined' : 'contained'}
          onClick={() => setName(each)}
        >
          {say(label)}
        </Button>
      ))}
      {row.status === 'waiting' && (isMine(row) || can(viewer, 'create', supervision)) && (
        <Button variant="outlined" onClick={() => navigate(samplePrintPath(row))}>
          {say(['打印督导表', 'Print the sheet'])}
        </Button>
      )}
      {action &&
        (name === 'reassign' ? (
          <ReassignDialog row={row} action={action} onClose={close} />
        ) : (
          <ActionDialog resource={supervision} {...{ name, action, row }} onClose={close} />
        ))}
    </>
  );
}

import Button from '@mui/material/Button';
import { useNavigate } from 'ra-core';
import type { ReactNode } from 'react';
import { useSession } from '../../../authProvider/session';
import { anyAdmin } from '../../../config/roles';
import type { Viewer } from '../../../engine/core/viewer';
import { useSay } from '../../../engine/web/i18n/say';
import { OVERSIGHT_PATH } from './links';

export function oversees({ role, edition }: Viewer): boolean {
  return edition === 'government' && anyAdmin.includes(role);
}

export function OversightButton(): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  return (
    oversees(useSession().viewer) && (
      <Button variant="outlined" onClick={() => navigate(OVERSIGHT_PATH)}>
        {say(['督导与整改', 'Supervision and corrections'])}
      </Button>
    )
  );
}

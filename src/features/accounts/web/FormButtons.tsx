import type { ReactNode } from 'react';
import { useSay } from '@/engine/web/i18n/say';

interface Props {
  readonly busy: boolean;
  readonly onCancel: () => void;
}

export function FormButtons({ busy, onCancel }: Props): ReactNode {
  const say = useSay();
  return (
    <div className="button-row">
      <button type="button" className="button" onClick={onCancel}>
        {say(['取消', 'Cancel'])}
      </button>
      <button type="submit" className="button filled" aria-disabled={busy}>
        {say(['确定', 'OK'])}
      </button>
    </div>
  );
}

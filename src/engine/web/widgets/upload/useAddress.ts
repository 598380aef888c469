import { useState, type SyntheticEvent } from 'react';
import type { UploadedFile } from '../../../core/wire/files';
import { useApi } from '../../api/providers';
import { fullAddress } from '../../browser/site';

interface Source {
  readonly src: string;
  readonly onError: (event: SyntheticEvent) => void;
}

/** The props that show a file in a picture or player, and renew its address if it has expired. */
export function useAddress(file: UploadedFile): Source {
  const api = useApi();
  // A refetched row brings another address for the same file, which must not restart a player.
  const [shown, setShown] = useState({
    key: file.key,
    address: fullAddress(file.url),
    position: '',
  });
  if (shown.key !== file.key) {
    setShown({ key: file.key, address: fullAddress(file.url), position: '' });
  }
  const renew = async ({ target }: SyntheticEvent): Promise<void> => {
    const position = target instanceof HTMLMediaElement ? `#t=${target.currentTime}` : '';
    const address = await api.freshAddress(file);
    setShown((now) =>
      now.key === file.key && now.address !== address ? { ...now, address, position } : now,
    );
  };
  return { src: shown.address + shown.position, onError: (event) => void renew(event) };
}

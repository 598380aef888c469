import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import { useState, type ReactElement } from 'react';
import type { UploadedFile } from '../../../core/wire/files';
import { useSay } from '../../i18n/say';
import { useAddress } from './useAddress';
import { Viewer } from './Viewer';

export const PICTURE_BOX = 160;
export const RADIUS = '5px';

interface PictureProps {
  readonly file: UploadedFile;
  readonly size: number;
  /** The files that the viewer can step through, this one among them. */
  readonly album?: readonly UploadedFile[];
}

/** A square preview that opens the viewer. */
export function Picture({ file, size, album = [file] }: PictureProps): ReactElement {
  const say = useSay();
  const [viewing, setViewing] = useState(false);
  return (
    <>
      <ButtonBase
        aria-label={say([`查看 ${file.name}`, `View ${file.name}`])}
        onClick={() => setViewing(true)}
        sx={{
          flex: 'none',
          borderRadius: RADIUS,
          overflow: 'hidden',
          cursor: 'zoom-in',
          bgcolor: 'background.default',
        }}
      >
        <Box
          component="img"
          alt=""
          {...useAddress(file)}
          sx={{ width: size, height: size, objectFit: size < PICTURE_BOX ? 'cover' : 'contain' }}
        />
      </ButtonBase>
      {viewing && (
        <Viewer
          pictures={album.filter(({ type }) => type === 'image')}
          first={file}
          onClose={() => setViewing(false)}
        />
      )}
    </>
  );
}

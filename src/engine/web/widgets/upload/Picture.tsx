import ChevronLeft from '@mui/icons-material/ChevronLeft';
import ChevronRight from '@mui/icons-material/ChevronRight';
import Close from '@mui/icons-material/Close';
import Download from '@mui/icons-material/FileDownloadOutlined';
import RotateRight from '@mui/icons-material/RotateRight';
import ZoomIn from '@mui/icons-material/ZoomIn';
import ZoomOut from '@mui/icons-material/ZoomOut';
import { Box, ButtonBase, Dialog, IconButton, Typography } from '@mui/material';
import { useState, type ReactElement, type SyntheticEvent } from 'react';
import type { Label } from '@/config';
import type { UploadedFile } from '../../../core/wire';
import { useApi } from '../../api/providers';
import { fullAddress } from '../../browser/site';
import { useSay } from '../../i18n/say';

interface Source {
  readonly src: string;
  readonly onError: (event: SyntheticEvent) => void;
}

/** For a file whose address is yet to be read. */
export const NO_ADDRESS = 'data:,';

/** The props that show a file in a picture or player, and renew its address if it has expired. */
export function useAddress(file: UploadedFile): Source {
  const api = useApi();
  // A refetched row brings another address for the same file, which must not restart a player.
  const start = { key: file.key, address: fullAddress(file.url), position: '' };
  const [shown, setShown] = useState(start);
  if (shown.key !== file.key || (shown.address === NO_ADDRESS && file.url !== NO_ADDRESS)) {
    setShown(start);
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

const Z_INDEX = 9999;
const ZOOM = { step: 1.5, min: 0.4, max: 8 };
const STEP_KEYS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

interface ViewerProps {
  readonly pictures: readonly UploadedFile[];
  readonly first: UploadedFile;
  readonly onClose: () => void;
}

const bar = { display: 'flex', alignItems: 'center', justifyContent: 'center', gap: 1, p: 1 };

/** Pictures at full size, over everything else. */
function Viewer({ pictures, first, onClose }: ViewerProps): ReactElement {
  const api = useApi();
  const say = useSay();
  const [{ index, zoom, turns }, setView] = useState({
    index: pictures.indexOf(first),
    zoom: 1,
    turns: 0,
  });
  const file = pictures[index] ?? first;
  const step = (by: number): void =>
    setView({ index: (index + by + pictures.length) % pictures.length, zoom: 1, turns: 0 });
  const zoomBy = (factor: number): void =>
    setView({ index, turns, zoom: Math.min(ZOOM.max, Math.max(ZOOM.min, zoom * factor)) });
  const tool = (label: Label, Icon: typeof Close, onClick: () => void): ReactElement => (
    <IconButton
      aria-label={say(label)}
      title={say(label)}
      onClick={onClick}
      sx={{ color: 'inherit' }}
    >
      <Icon />
    </IconButton>
  );
  const [across, down] = turns % 2 === 0 ? ['cqw', 'cqh'] : ['cqh', 'cqw'];
  return (
    <Dialog
      open
      fullScreen
      onClose={onClose}
      onKeyDown={({ key }) => STEP_KEYS[key] && step(STEP_KEYS[key])}
      sx={{ zIndex: Z_INDEX }}
      slotProps={{
        paper: {
          'aria-label': file.name,
          sx: { bgcolor: '#14181f', color: '#fff', borderRadius: 0 },
        },
      }}
    >
      <Box sx={{ ...bar, pl: 2 }}>
        <Typography noWrap sx={{ flex: 1 }}>
          {pictures.length > 1 && `${index + 1} / ${pictures.length} · `}
          {file.name}
        </Typography>
        {tool(['关闭', 'Close'], Close, onClose)}
      </Box>
      <Box
        tabIndex={0}
        sx={{ flex: 1, display: 'flex', overflow: 'auto', containerType: 'size', outline: 0 }}
      >
        <Box
          sx={{
            flex: 'none',
            m: 'auto',
            position: 'relative',
            width: `${zoom * 96}cqw`,
            height: `${zoom * 96}cqh`,
          }}
        >
          <Box
            component="img"
            alt={file.name}
            {...useAddress(file)}
            sx={{
              position: 'absolute',
              inset: '50% auto auto 50%',
              maxWidth: `96${across}`,
              maxHeight: `96${down}`,
              transform: `translate(-50%, -50%) rotate(${turns * 90}deg) scale(${zoom})`,
            }}
          />
        </Box>
      </Box>
      <Box sx={bar}>
        {pictures.length > 1 && tool(['上一张', 'Previous'], ChevronLeft, () => step(-1))}
        {tool(['缩小', 'Zoom out'], ZoomOut, () => zoomBy(1 / ZOOM.step))}
        {tool(['放大', 'Zoom in'], ZoomIn, () => zoomBy(ZOOM.step))}
        {tool(['旋转', 'Rotate'], RotateRight, () => setView({ index, zoom, turns: turns + 1 }))}
        {tool(['下载', 'Download'], Download, () => void api.downloadFile(file))}
        {pictures.length > 1 && tool(['下一张', 'Next'], ChevronRight, () => step(1))}
      </Box>
    </Dialog>
  );
}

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

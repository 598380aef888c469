import { Box, Button, Dialog, DialogActions, DialogTitle, Slider } from '@mui/material';
import { useState, type ReactElement } from 'react';
import Cropper, { type Area, type MediaSize } from 'react-easy-crop';
import { wrongFormat, type Crop, type ImageField } from '../../../core/fileFields';
import { useSay } from '../../i18n/say';
import { warn } from './intake';
import { cropped } from './media';

const DEFAULT_CROP: Crop = { width: 200, height: 200, format: 'png', quality: 1 };
const STAGE = 300;
const ZOOM_RANGE = 4;

interface CropDialogProps {
  readonly field: ImageField;
  readonly file: File;
  /** The file's local address. */
  readonly url: string;
  /** Called without a file if the user cancels. */
  readonly onClose: (result?: File) => void;
}

export default function CropDialog({ field, file, url, onClose }: CropDialogProps): ReactElement {
  const say = useSay();
  const crop = { ...DEFAULT_CROP, ...(field.crop !== true && field.crop) };
  const fit = Math.min(1, (STAGE - 20) / Math.max(crop.width, crop.height));
  const box = { width: crop.width * fit, height: crop.height * fit };
  const [position, setPosition] = useState({ x: 0, y: 0 });
  const [zoom, setZoom] = useState({ min: 1, now: 1 });
  const [part, setPart] = useState<Area>();
  const zoomTo = (now: number): void => setZoom(({ min }) => ({ min, now }));
  // At the least zoom the picture just covers the box, so the result never has an empty edge.
  const cover = ({ width, height }: MediaSize): void => {
    const min = Math.max(box.width / width, box.height / height);
    if (Number.isFinite(min)) {
      setZoom((was) => (was.min === min ? was : { min, now: (was.now / was.min) * min }));
    }
  };
  const refuse = (): void => onClose(warn(wrongFormat(field)));
  const range = { min: zoom.min, max: zoom.min * ZOOM_RANGE };
  return (
    // The cropper measures itself once, so the dialog must not be growing meanwhile.
    <Dialog open fullWidth maxWidth="xs" transitionDuration={0} onClose={() => onClose()}>
      <DialogTitle>{say(['裁剪图片', 'Crop the picture'])}</DialogTitle>
      <Box sx={{ position: 'relative', flex: 'none', height: STAGE, bgcolor: '#14181f' }}>
        <Cropper
          image={url}
          cropSize={box}
          crop={position}
          zoom={zoom.now}
          minZoom={range.min}
          maxZoom={range.max}
          onCropChange={setPosition}
          onZoomChange={zoomTo}
          setMediaSize={cover}
          onCropAreaChange={(_, pixels) => setPart(pixels)}
          mediaProps={{ onError: refuse }}
          cropperProps={{
            role: 'group',
            'aria-label': say(['拖动或用方向键调整位置', 'Drag, or use the arrow keys']),
          }}
        />
      </Box>
      <Box sx={{ px: 4, pt: 1.5 }}>
        <Slider
          {...range}
          step={zoom.min / 50}
          value={zoom.now}
          aria-label={say(['缩放', 'Zoom'])}
          onChange={(_, now) => zoomTo(now)}
        />
      </Box>
      <DialogActions>
        <Button variant="outlined" onClick={() => onClose()}>
          {say(['取消', 'Cancel'])}
        </Button>
        <Button
          variant="contained"
          disabled={!part}
          onClick={() => part && void cropped(file, part, crop).then(onClose, refuse)}
        >
          {say(['确定', 'OK'])}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

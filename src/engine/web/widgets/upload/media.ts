// What the browser does to a file before it is sent: crop, shrink, or read a video's length and still.
import type { Area } from 'react-easy-crop';
import type { Crop } from '../../../core/fileFields';

const JPEG_QUALITY = 0.9;

type Output = Crop & { readonly name: string };

async function redraw(source: CanvasImageSource, part: Area, output: Output): Promise<File> {
  const { width, height, format, quality, name } = output;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const drawing = canvas.getContext('2d');
  if (drawing) {
    drawing.imageSmoothingQuality = 'high';
    drawing.drawImage(source, part.x, part.y, part.width, part.height, 0, 0, width, height);
  }
  const type = `image/${format}`;
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, quality));
  if (!blob) {
    throw new Error(`${name} could not be drawn.`);
  }
  const extension = format === 'png' ? 'png' : 'jpg';
  return new File([blob], `${name.replace(/\.[^.]*$/, '')}.${extension}`, { type });
}

function scaled(
  source: CanvasImageSource,
  { width, height }: Omit<Area, 'x' | 'y'>,
  scale: number,
  { name, format }: Pick<Output, 'name' | 'format'>,
): Promise<File> {
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  return redraw(
    source,
    { x: 0, y: 0, width, height },
    { ...size, name, format, quality: JPEG_QUALITY },
  );
}

export async function cropped(file: File, part: Area, crop: Crop): Promise<File> {
  return redraw(await createImageBitmap(file), part, { ...crop, name: file.name });
}

export async function halved(file: File): Promise<File> {
  const picture = await createImageBitmap(file);
  const format = file.type === 'image/png' ? 'png' : 'jpeg';
  return scaled(picture, picture, 0.5, { name: file.name, format });
}

const PATIENCE_MS = 10_000;
const THUMBNAIL_SIDE = 640;
/** Many videos open on black. */
const THUMBNAIL_AT_SECONDS = 1;

interface Probed {
  duration?: number;
  thumbnail?: File;
}

function reach(player: HTMLVideoElement, event: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    player.addEventListener(event, resolve, { once: true });
    player.addEventListener('error', reject, { once: true });
    setTimeout(reject, PATIENCE_MS);
  });
}

function seek(player: HTMLVideoElement, seconds: number): Promise<unknown> {
  player.currentTime = seconds;
  return reach(player, 'seeked');
}

/** The duration of a video or sound, and a video's thumbnail, as far as this browser can play it. */
export async function probe(file: File): Promise<Probed> {
  const src = URL.createObjectURL(file);
  const player = Object.assign(document.createElement('video'), { muted: true, src });
  const probed: Probed = {};
  try {
    await reach(player, 'loadedmetadata');
    if (player.duration === Infinity) {
      // A recording that was written as a stream tells its length only once its end is reached.
      await seek(player, Number.MAX_SAFE_INTEGER);
    }
    probed.duration = Number.isFinite(player.duration)
      ? Number(player.duration.toFixed(2))
      : undefined;
    if (player.videoWidth > 0) {
      await seek(player, Math.min(THUMBNAIL_AT_SECONDS, player.duration / 2));
      const { videoWidth: width, videoHeight: height } = player;
      const scale = Math.min(1, THUMBNAIL_SIDE / Math.max(width, height));
      const output = { name: file.name, format: 'jpeg' } as const;
      probed.thumbnail = await scaled(player, { width, height }, scale, output);
    }
  } catch {
    // Another browser may play what this one cannot, so the file is uploaded all the same.
  }
  player.removeAttribute('src');
  player.load();
  URL.revokeObjectURL(src);
  return probed;
}

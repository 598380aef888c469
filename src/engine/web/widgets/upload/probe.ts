import { frameOf } from './pictures';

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
      probed.thumbnail = await frameOf(player, file.name, THUMBNAIL_SIDE);
    }
  } catch {
    // Another browser may play what this one cannot, so the file is uploaded all the same.
  }
  player.removeAttribute('src');
  player.load();
  URL.revokeObjectURL(src);
  return probed;
}

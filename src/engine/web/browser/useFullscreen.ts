import { useSyncExternalStore } from 'react';
import type { Label } from '@/config';

function onFullscreenChange(listener: () => void): () => void {
  document.addEventListener('fullscreenchange', listener);
  return () => document.removeEventListener('fullscreenchange', listener);
}

/** What a button that toggles full screen needs. */
export function useFullscreen(): { full: boolean; label: Label; toggle: () => void } {
  const full = useSyncExternalStore(onFullscreenChange, () => Boolean(document.fullscreenElement));
  return {
    full,
    label: full ? ['退出全屏', 'Exit full screen'] : ['全屏', 'Full screen'],
    toggle: () =>
      void (full ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  };
}

import { Component, lazy, Suspense, useState, type ComponentType, type ReactNode } from 'react';
import { toast } from '../feedback';
import { say } from '../i18n/say';

interface Props {
  readonly children: ReactNode;
  readonly fallback?: ReactNode;
  readonly onError?: () => void;
}

/** Keeps a failure to the part that failed, so that work elsewhere in the frame survives it. */
export class Boundary extends Component<Props, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidCatch(): void {
    this.props.onError?.();
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}

export interface OverlayProps {
  readonly onClose: () => void;
}

/** A dialog or drawer that is open for as long as it is mounted. */
export type Overlay = ComponentType<OverlayProps>;

/** Holds an overlay whose code is fetched on demand. If that fails, the frame carries on without it. */
export function OverlayBoundary({
  onClose,
  children,
}: OverlayProps & { children: ReactNode }): ReactNode {
  const giveUp = (): void => {
    toast(
      say([
        '无法打开，请检查网络后重新加载页面',
        'It could not be opened. Check the network and reload.',
      ]),
      'error',
    );
    onClose();
  };
  return (
    <Boundary onError={giveUp}>
      <Suspense>{children}</Suspense>
    </Boundary>
  );
}

/** Shows an overlay made with `lazy`. */
export function OnDemand({
  overlay: Shown,
  onClose,
}: OverlayProps & { overlay: Overlay }): ReactNode {
  return (
    <OverlayBoundary onClose={onClose}>
      <Shown onClose={onClose} />
    </OverlayBoundary>
  );
}

/** An overlay to render, and the function that opens it. `load` runs anew at each opening. */
export function useLoadedOverlay(load: () => Promise<Overlay>): [ReactNode, () => void] {
  const [overlay, setOverlay] = useState<Overlay>();
  return [
    overlay && <OnDemand overlay={overlay} onClose={() => setOverlay(undefined)} />,
    () => setOverlay(() => lazy(async () => ({ default: await load() }))),
  ];
}

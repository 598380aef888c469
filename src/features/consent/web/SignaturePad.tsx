import { useId, useRef, useState, type PointerEvent, type ReactNode } from 'react';
import type { BoundInput } from '@/engine/web/entry/useCredentialForm';
import { useSay } from '@/engine/web/i18n/say';
import { PAD, signaturePath, type Signature } from '../calls';

export const PAD_BOX = `0 0 ${PAD.width} ${PAD.height}`;

/** Nearer points add nothing that shows, and would use up the signature's allowance. */
const LEAST_STEP = 4;

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): [number, number] {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const within = (share: number, size: number): number =>
    Math.round(Math.min(Math.max(share, 0), 1) * size);
  return [
    within((clientX - left) / width, PAD.width),
    within((clientY - top) / height, PAD.height),
  ];
}

/** An input of `useCredentialForm`, whose value is the `Signature` as JSON. */
export function SignaturePad({ name, value, error, onChange }: BoundInput): ReactNode {
  const say = useSay();
  const id = useId();
  const strokes = JSON.parse(value) as Signature;
  // Events can come faster than renders, and a second finger or a palm must not join the stroke.
  const drawing = useRef<{ pointerId: number; points: number[] } | undefined>(undefined);
  const [shown, setShown] = useState<readonly number[]>([]);

  function begin(event: PointerEvent): void {
    if (!drawing.current) {
      event.currentTarget.setPointerCapture(event.pointerId);
      drawing.current = { pointerId: event.pointerId, points: pointOf(event) };
      setShown(pointOf(event));
    }
  }

  function extend(event: PointerEvent): void {
    if (drawing.current?.pointerId === event.pointerId) {
      const { points } = drawing.current;
      const [x, y] = pointOf(event);
      const [lastX = 0, lastY = 0] = points.slice(-2);
      if (Math.hypot(x - lastX, y - lastY) >= LEAST_STEP) {
        points.push(x, y);
        setShown([...points]);
      }
    }
  }

  function end({ pointerId }: PointerEvent): void {
    if (drawing.current?.pointerId === pointerId) {
      onChange(JSON.stringify([...strokes, drawing.current.points]));
      drawing.current = undefined;
      setShown([]);
    }
  }

  const label = say(['家长签名', "Guardian's signature"]);
  return (
    <div className="consent-pad" data-invalid={error !== undefined}>
      <div>
        <label htmlFor={id}>{label}</label>
        <button type="button" className="button" onClick={() => onChange('[]')}>
          {say(['清除重签', 'Clear'])}
        </button>
      </div>
      {/* It takes the focus when the signature is missing, which brings the pad into view. */}
      <input id={id} name={name} readOnly tabIndex={-1} aria-describedby={`${id}-hint`} />
      <svg
        className="consent-signature"
        viewBox={PAD_BOX}
        role="img"
        aria-label={say(['签名区', 'Signing area'])}
        onPointerDown={begin}
        onPointerMove={extend}
        onPointerUp={end}
        onPointerCancel={end}
      >
        <path d={signaturePath(shown.length > 0 ? [...strokes, shown] : strokes)} />
      </svg>
      <p id={`${id}-hint`} aria-live="polite">
        {error ??
          say(['请用手指在框内写下您的姓名', 'Write your name in the box with your finger'])}
      </p>
    </div>
  );
}

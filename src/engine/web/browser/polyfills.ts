// Fetched only by a browser that lacks something of `POLYFILLED`, in support.ts.
import 'core-js/modules/es.array.at';
import 'core-js/modules/es.array.find-last';
import 'core-js/modules/es.array.find-last-index';
import 'core-js/modules/es.array.to-reversed';
import 'core-js/modules/es.array.to-sorted';
import 'core-js/modules/es.array.to-spliced';
import 'core-js/modules/es.array.with';
import 'core-js/modules/es.object.has-own';
import 'core-js/modules/es.string.at-alternative';

function any(signals: Iterable<AbortSignal>): AbortSignal {
  const joint = new AbortController();
  for (const signal of signals) {
    const follow = (): void => joint.abort(signal.reason);
    if (signal.aborted) {
      follow();
      break;
    }
    signal.addEventListener('abort', follow);
    joint.signal.addEventListener('abort', () => signal.removeEventListener('abort', follow));
  }
  return joint.signal;
}

function timeout(milliseconds: number): AbortSignal {
  const timer = new AbortController();
  setTimeout(() => timer.abort(new DOMException('Timed out', 'TimeoutError')), milliseconds);
  return timer.signal;
}

/** A signal keeps no reason before Chrome 98 and iOS 15.4. */
function throwIfAborted(this: AbortSignal): void {
  if (this.aborted) {
    throw this.reason ?? new DOMException('Aborted', 'AbortError');
  }
}

/** core-js leaves these out. The browser's own signals are kept, since `fetch` heeds no others. */
export function polyfillSignals(): void {
  // oxlint-disable typescript/unbound-method -- These are only tested for, never called unbound.
  AbortSignal.any ??= any;
  AbortSignal.timeout ??= timeout;
  AbortSignal.prototype.throwIfAborted ??= throwIfAborted;
}

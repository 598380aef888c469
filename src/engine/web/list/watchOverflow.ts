/** A ref for a box that scrolls sideways. The box has `data-more` while content lies to its right. */
export function watchOverflow(box: HTMLElement | null): (() => void) | undefined {
  if (!box) {
    return undefined;
  }
  const mark = (): void => {
    // A zoomed page may stop a fraction of a pixel short of the end.
    box.toggleAttribute('data-more', box.scrollWidth - box.clientWidth - box.scrollLeft > 1);
  };
  const observer = new ResizeObserver(mark);
  [box, ...box.children].forEach((element) => observer.observe(element));
  box.addEventListener('scroll', mark);
  return () => {
    observer.disconnect();
    box.removeEventListener('scroll', mark);
  };
}

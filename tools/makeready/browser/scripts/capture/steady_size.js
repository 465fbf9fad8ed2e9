/**
 * Runs in the page's own world before its scripts. For a shot past the fold, Chromium makes the window one pixel large
 * and back. A page that hears of it may fold its menu for good, so only real changes of size get through.
 */
export default function steadySize() {
  if (window !== top) return;
  const { apply } = Reflect;
  const { addEventListener } = EventTarget.prototype;
  const onlyChanges = (source, type, state) => {
    let last = state();
    const sift = (event) => {
      if (!event.isTrusted) return;
      if (innerWidth <= 1 || state() === last) event.stopImmediatePropagation();
      else last = state();
    };
    apply(addEventListener, source, [type, sift, true]);
    return source;
  };
  onlyChanges(window, "resize", () => `${innerWidth} ${innerHeight}`);
  const { matchMedia } = window;
  window.matchMedia = (query) => {
    const list = apply(matchMedia, window, [query]);
    return onlyChanges(list, "change", () => list.matches);
  };
}

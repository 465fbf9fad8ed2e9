import { elements, native, pause, rectOf, select } from "../lib/dom.js";
import { selectorFor } from "../lib/selectors.js";

const MOST_STEPS = 40;
// Scroll handlers tend to be throttled.
const THROTTLE_MS = 200;

/**
 * Scrolls down to `limit` and back, so that lazy images load and reveals fire. Names an inner scroller.
 * @param {{ limit: number }} request
 */
export default async function scrollThrough({ limit }) {
  const page = document.scrollingElement ?? document.documentElement;
  const frame = () => Promise.race([new Promise(requestAnimationFrame), pause(100)]);
  let hasChanged = false;
  const observer = new MutationObserver(() => {
    hasChanged = true;
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  const isIdle = () => dispatchEvent(new Event("makeready-idle", { cancelable: true }));
  for (const image of select(document, "img[loading=lazy], iframe[loading=lazy]")) image.loading = "eager";

  const isHidden = (style) => style.opacity === "0" || style.visibility === "hidden";
  const unrevealed = new Set();
  for (const element of elements()) {
    const style = getComputedStyle(element);
    // The browser would not paint this off screen. The containment is what it has on screen.
    if (style.contentVisibility === "auto") {
      Object.assign(native(element).style, { contentVisibility: "visible", contain: "content" });
    }
    const waits = isHidden(style) && style.position !== "fixed";
    if (waits && rectOf(element).top >= innerHeight) unrevealed.add(element);
  }
  // Many reveals hide again on the way back up.
  const holdRevealed = () => {
    for (const element of unrevealed) {
      for (const each of native(element).getAnimations()) {
        if (Number.isFinite(each.effect.getComputedTiming().endTime) && each.playbackRate) each.finish();
      }
      const { opacity, visibility, transform, translate, scale, filter } = getComputedStyle(element);
      if (isHidden({ opacity, visibility })) continue;
      // A finished animation leaves the element's markup and rules as they are.
      const shown = { opacity, visibility, transform, translate, scale, filter };
      native(element).animate([shown, shown], { fill: "forwards" });
      unrevealed.delete(element);
    }
  };

  for (let step = 1; step <= MOST_STEPS; step++) {
    const end = Math.min(limit, page.scrollHeight) - innerHeight;
    const top = Math.min(end, step * innerHeight * 0.8);
    scrollTo({ top, behavior: "instant" });
    await frame();
    holdRevealed();
    // An intersection observer hears of a frame only in the next.
    if (hasChanged || top >= end) await frame();
    if (!isIdle()) await pause(20);
    if (top >= end && unrevealed.size && !isIdle()) await pause(THROTTLE_MS);
    holdRevealed();
    if (top >= end) break;
  }
  scrollTo({ top: 0, behavior: "instant" });
  await frame();
  await frame();
  observer.disconnect();
  const scrollsInside = (element) =>
    native(element).scrollHeight > native(element).clientHeight + 50 &&
    native(element).clientHeight * native(element).clientWidth > 0.4 * innerWidth * innerHeight &&
    /auto|scroll/.test(getComputedStyle(element).overflowY);
  const scroller = page.scrollHeight <= innerHeight + 1 && [...elements()].find(scrollsInside);
  const is_untouched = !hasChanged && isIdle() && document.fonts.status !== "loading";
  return { height: page.scrollHeight, scroller: scroller ? selectorFor(scroller) : null, is_untouched };
}

import { attribute, native, roots, select } from "../lib/dom.js";
import { frozen } from "../lib/sheets.js";

/**
 * Ends every animation that has an end, rewinds the others, and hides the caret.
 */
export default function freeze() {
  if (!frozen.cssRules.length) {
    frozen.replaceSync(
      "*, ::before, ::after { transition: none !important; caret-color: transparent !important;" +
        "scroll-behavior: auto !important }",
    );
  }
  for (const root of roots()) {
    for (const animation of root.getAnimations()) {
      if (animation.timeline !== document.timeline) continue;
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) animation.finish();
      else animation.cancel();
    }
    // The setting that holds GIFs still also stops SVG's own animations, so their end states are written out.
    for (const animation of select(root, ":is(animate, animateTransform, set)[fill=freeze]")) {
      const read = (name) => attribute(animation, name);
      const end = read("to") ?? read("values")?.split(";").at(-1);
      const begins = /^[\d.]*(m?s)?$/.test(read("begin") ?? "") || read("data-makeready-begun") !== null;
      if (!end || !begins || read("repeatCount") === "indefinite" || !read("attributeName")) continue;
      native(animation.targetElement)?.setAttribute(
        read("attributeName"),
        read("type") ? `${read("type")}(${end})` : end,
      );
    }
    for (const video of select(root, "video")) {
      video.pause();
      if (video.currentTime) video.currentTime = 0;
    }
    if (!root.adoptedStyleSheets.includes(frozen)) root.adoptedStyleSheets = [frozen, ...root.adoptedStyleSheets];
  }
}

import { boxOf, elements, isPainted, parentOf, tagOf, unlessRefused } from "../lib/dom.js";
import { selectorFor } from "../lib/selectors.js";

/** @type {Map<Element, string>} */
let places = new Map();

/**
 * The outermost elements that have moved, turned or been redrawn since the last call.
 */
export default function findMoved() {
  const thumbnail = new OffscreenCanvas(48, 48).getContext("2d", { willReadFrequently: true });
  function drawing(canvas) {
    // A picture from another origin taints the thumbnail, until it is given a size again.
    thumbnail.canvas.width = 48;
    const read = () => {
      thumbnail.reset();
      thumbnail.drawImage(canvas, 0, 0, 48, 48);
      return thumbnail.getImageData(0, 0, 48, 48).data.join();
    };
    return unlessRefused(["SecurityError", "InvalidStateError"], read, "");
  }
  const [before, now] = [places, new Map()];
  places = now;
  for (const element of elements()) {
    if (!isPainted(element)) continue;
    const { x, y } = boxOf(element);
    const style = getComputedStyle(element);
    // A counter's digits push the words after it about, which is no animation.
    const place = style.display === "inline" && element instanceof HTMLElement ? "" : [x.toFixed(1), y.toFixed(1)];
    now.set(
      element,
      String([place, style.transform, style.rotate, style.scale, tagOf(element) === "canvas" && drawing(element)]),
    );
  }
  const changed = new Set(
    [...now.keys()].filter((element) => before.has(element) && before.get(element) !== now.get(element)),
  );
  return [...changed]
    .filter((element) => !changed.has(parentOf(element)))
    .slice(0, 10)
    .map(selectorFor);
}

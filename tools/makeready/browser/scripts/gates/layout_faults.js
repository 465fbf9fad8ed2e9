import { rgba } from "../lib/color.js";
import { elements, isPainted, lineage, native, parentOf, rectOf, tagOf, textNodesOf } from "../lib/dom.js";
import { selectorFor } from "../lib/selectors.js";

const MOST_LINES = 4000;
const SLACK = 2;

/**
 * Sideways overflow, clipped text and overlapping text, each with the element at fault.
 */
export default function findLayoutFaults() {
  const width = document.documentElement.clientWidth;
  const styleOf = (element) => getComputedStyle(element);
  const isRoot = (element) => element === document.body || element === document.documentElement;
  /** The ancestors whose overflow can cut `element`: a positioned box escapes those that are not its containing block. */
  function* clippers(element) {
    let escapes = null;
    for (const each of lineage(element)) {
      const style = styleOf(each);
      const contains = style.transform !== "none" || (escapes === "absolute" && style.position !== "static");
      if (escapes && !contains) continue;
      escapes = /absolute|fixed/.exec(style.position)?.[0];
      if (!isRoot(each) && style.overflow !== "visible" && style.display !== "inline") yield each;
    }
  }
  const faults = [];
  const report = (kind, element, more) => faults.push({ kind, selector: selectorFor(element), ...more });

  const painted = [...elements()].filter(isPainted);
  const lines = [];
  const range = document.createRange();
  for (const element of painted) {
    for (const node of textNodesOf(element)) {
      if (!/[\p{L}\p{N}]/u.test(node.data) || lines.length > MOST_LINES) continue;
      range.setStart(node, node.data.search(/\S/));
      range.setEnd(node, node.data.trimEnd().length);
      // A line box is taller than its ink, which is what may not be cut or crossed.
      for (const { left, right, top, bottom, height } of range.getClientRects()) {
        lines.push({
          element,
          text: node.data.trim().slice(0, 60),
          left,
          right,
          top: top + 0.22 * height,
          bottom: bottom - 0.22 * height,
        });
      }
    }
  }

  const pageClips = [document.documentElement, document.body].some((each) =>
    /hidden|clip/.test(styleOf(each).overflowX),
  );
  const excess = document.documentElement.scrollWidth - width;
  if (excess > 1 && !pageClips) {
    const isFixed = (element) => [...lineage(element)].some((each) => styleOf(each).position === "fixed");
    const isLoose = (element) =>
      !isRoot(element) && !isFixed(element) && [...clippers(element)].every((each) => each === element);
    /** @type {Set<Element>} */
    const wide = new Set(
      [...elements()].filter(
        (each) => tagOf(each) !== "br" && rectOf(each).right + scrollX > width + 1 && isLoose(each),
      ),
    );
    const spilled = lines.filter(
      (line) => line.right + scrollX > width + 1 && isLoose(line.element) && clippers(line.element).next().done,
    );
    const culprits = new Map(
      [...wide].filter((each) => !wide.has(parentOf(each))).map((each) => [each, rectOf(each).right]),
    );
    for (const line of spilled.filter((each) => !wide.has(each.element))) culprits.set(line.element, line.right);
    for (const [element, right] of culprits)
      report("overflow", element, { pixels: Math.round(right + scrollX - width) });
    if (!culprits.size) report("overflow", document.body, { pixels: excess });
  }

  const seen = [];
  const cut = new Set();
  for (const line of lines) {
    let shown = { ...line };
    let cutter = null;
    for (const each of clippers(line.element)) {
      const style = styleOf(each);
      const box = rectOf(each);
      const before = shown;
      shown = { ...shown };
      if (style.overflowX !== "visible")
        Object.assign(shown, { left: Math.max(shown.left, box.left), right: Math.min(shown.right, box.right) });
      if (style.overflowY !== "visible")
        Object.assign(shown, { top: Math.max(shown.top, box.top), bottom: Math.min(shown.bottom, box.bottom) });
      const lost = (low, high) => before[high] - before[low] - (shown[high] - shown[low]);
      const isMeant =
        style.textOverflow === "ellipsis" ||
        style.webkitLineClamp !== "none" ||
        Math.min(box.width, box.height) <= SLACK;
      const across = /hidden|clip/.test(style.overflowX) && lost("left", "right") > SLACK;
      const down = /hidden|clip/.test(style.overflowY) && lost("top", "bottom") > SLACK;
      // A slide or a closed panel is hidden whole. Text is cut when a part of it still shows.
      const whole = rectOf(line.element);
      const peeks =
        whole.left < box.right - SLACK &&
        whole.right > box.left + SLACK &&
        whole.top < box.bottom - SLACK &&
        whole.bottom > box.top + SLACK;
      if ((across || down) && peeks && !isMeant) cutter ??= each;
      if (/auto|scroll/.test(style.overflow) || isMeant) cutter ??= false;
    }
    const shows =
      shown.right - shown.left > SLACK && shown.bottom - shown.top > SLACK && styleOf(line.element).clip === "auto";
    const crosses = (edge) => shown.left + scrollX < edge - SLACK && shown.right + scrollX > edge + SLACK;
    if (shows && (crosses(0) || ((excess <= 1 || pageClips) && crosses(width)))) cutter ||= document.documentElement;
    const isMoving = () =>
      [...lineage(line.element)].some((each) => styleOf(each).animationIterationCount.includes("infinite"));
    if (cutter && !cut.has(line.element) && !isMoving()) {
      cut.add(line.element);
      report("clipped", line.element, { text: line.text, other: selectorFor(cutter) });
    }
    if (shows && shown.right > 0 && shown.left < width) seen.push(shown);
  }

  /** Whether an opaque box around `line` hides `other`, as a menu or a sticky bar does. */
  const shields = (line, other) =>
    [...lineage(line.element)].some((each) => {
      const style = styleOf(each);
      return (
        !native(each).contains(other.element) && style.position !== "static" && rgba(style.backgroundColor)[3] > 0.9
      );
    });
  const isOrnament = ({ element }) =>
    native(element).closest("[aria-hidden=true]") ||
    +styleOf(element).opacity < 0.2 ||
    rgba(styleOf(element).color)[3] < 0.2;
  const crossed = new Set();
  seen.sort((one, other) => one.top - other.top);
  for (const [place, line] of seen.entries()) {
    for (let next = place + 1; seen[next]?.top < line.bottom - SLACK; next++) {
      const other = seen[next];
      const shared = Math.min(line.right, other.right) - Math.max(line.left, other.left);
      const isRepeat = other.element === line.element && Math.abs(other.top - line.top) < 1;
      if (shared <= 2 * SLACK || isRepeat || crossed.has(line.element) || isOrnament(line) || isOrnament(other))
        continue;
      if (shields(line, other) || shields(other, line)) continue;
      crossed.add(line.element);
      report("overlap", line.element, { text: line.text, other: selectorFor(other.element) });
    }
  }
  return { faults: faults.slice(0, 40), scalable: Boolean(document.querySelector("meta[name=viewport]")) };
}

// Sideways scroll, clipped text and overlapping text, each with the element at fault.

import { rgba } from "../lib/color.js";
import { native } from "../lib/dom.js";
import { familyOf, meets, outwards, SLACK, wordsOf } from "../page/layout.js";

/**
 * @typedef {import("../page/layout.js").Laid} Laid
 * @typedef {import("../page/layout.js").Line} Line
 * @typedef {import("../page/layout.js").Layout} Layout
 * @typedef {{ kind: string, box: Laid, edges: import("../page/layout.js").Edges, amount: number, text?: string, other?: Laid }} Fault
 */

/** @param {Layout} layout @returns {Fault[]} */
export const layoutFaults = (layout) =>
  [...overflows(layout), ...clippings(layout), ...overlaps(layout)].filter((fault) => fault.box.isJudged);

/** The same for faults with one cause. What a row or a grid pushes out is that one's fault. @param {Fault} fault */
export function causeOf({ kind, box, amount }) {
  if (kind === "text-size") return String(amount);
  const isPushed = kind === "overflow" && !box.isPlaced && /flex|grid/.test(box.parent?.style.display);
  return familyOf((isPushed ? box.parent : box).element);
}

/** The outermost of what makes the page scroll sideways. @param {Layout} layout @returns {Fault[]} */
function overflows({ boxes, lines, width, excess, isMirrored }) {
  if (excess <= 1) return [];
  const beyond = (edges) => (isMirrored ? -edges.left - scrollX : edges.right + scrollX - width);
  const isLoose = (cutters) => cutters.every((each) => each.style.overflowX === "visible");
  const reaching = boxes.filter(
    (box) => beyond(box.rect) > 1 && box.rect.height > 0 && !box.isFixed && isLoose(box.cutters) && box.tag !== "br",
  );
  const spilled = lines.filter((line) => beyond(line) > 1 && !line.box.isFixed && isLoose(line.box.inFlow));
  /** @type {Map<Laid, import("../page/layout.js").Edges>} */
  const wide = new Map(spilled.map((line) => [line.box, line]));
  for (const box of reaching) wide.set(box, box.rect);
  const found = [...wide]
    .filter(([box]) => !(box.parent?.isJudged && wide.has(box.parent)))
    .map(([box, edges]) => ({ kind: "overflow", box, edges, amount: Math.round(beyond(edges)) }));
  const body = boxes.find((box) => box.tag === "body") ?? boxes[0];
  return wide.size ? found : [{ kind: "overflow", box: body, edges: body.rect, amount: excess }];
}

/** @param {Layout} layout @returns {Fault[]} */
function clippings({ boxes, lines, width, excess, isMirrored }) {
  const isMoving = (line) =>
    [...outwards(line.box)].some((each) => /infinite/.test(each.style.animationIterationCount));
  /** The window cuts what cannot be scrolled to. What was placed wholly outside it is a closed menu. @param {Line} line */
  function isOffTheEdge({ shown, box, cutter }) {
    if (!shown || cutter === false) return false;
    const [left, right] = [shown.left + scrollX, shown.right + scrollX];
    const [start, end] = isMirrored ? [width - right, width - left] : [left, right];
    if (start < -SLACK) return end > SLACK;
    return (excess <= 1 || box.isFixed) && end > width + SLACK && (start < width - SLACK || !box.isPlaced);
  }
  /** @type {Map<Laid, Fault>} */
  const found = new Map();
  for (const line of lines) {
    const other = line.cutter || (isOffTheEdge(line) && boxes[0]);
    if (other && !found.has(line.box) && !isMoving(line))
      found.set(line.box, { kind: "clipped", box: line.box, edges: line, amount: 1, text: wordsOf(line), other });
  }
  return [...found.values()];
}

/** Whether an opaque box around `line` hides `other`, as a menu or a sticky bar does. @param {Line} line @param {Line} other */
const shields = (line, other) =>
  [...outwards(line.box)].some(
    (each) =>
      each.position !== "static" &&
      rgba(each.style.backgroundColor)[3] > 0.9 &&
      ![...outwards(other.box)].includes(each),
  );

/** A watermark or a large numeral behind a heading is no text to be read. @param {Laid} box */
export const isOrnament = ({ element, style }) =>
  !!native(element).closest("[aria-hidden=true]") || +style.opacity < 0.2 || rgba(style.color)[3] < 0.2;

/** @param {Layout} layout @returns {Fault[]} */
export function overlaps({ lines, width }) {
  const seen = lines
    .filter(({ shown, box }) => shown && shown.right > 0 && shown.left < width && !box.isTurned)
    .sort((one, other) => one.shown.top - other.shown.top);
  /** @type {Map<Laid, Fault>} */
  const found = new Map();
  for (const [place, line] of seen.entries()) {
    for (let next = place + 1; seen[next]?.shown.top < line.shown.bottom - SLACK; next++) {
      const other = seen[next];
      const shared = Math.min(line.shown.right, other.shown.right) - Math.max(line.shown.left, other.shown.left);
      if (shared <= 2 * SLACK || !meets(line.shown, other.shown, SLACK)) continue;
      // An ellipsis repeats its line, and an effect may draw the same words twice.
      const isPiled = line.node === other.node && parseFloat(line.box.style.lineHeight) < 2 * SLACK;
      const isRepeat = !isPiled && wordsOf(line) === wordsOf(other) && Math.abs(other.top - line.top) < 2 * SLACK;
      if (isRepeat || isOrnament(line.box) || isOrnament(other.box) || shields(line, other) || shields(other, line))
        continue;
      // Which of the two is named must not change with the width.
      const [one, two] = lines.indexOf(line) < lines.indexOf(other) ? [line, other] : [other, line];
      const fault = { kind: "overlap", box: one.box, edges: one, amount: 1, text: wordsOf(one), other: two.box };
      if (!found.has(one.box)) found.set(one.box, fault);
    }
  }
  return [...found.values()];
}

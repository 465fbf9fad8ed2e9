// Each box and line of text at the present width, with what cuts it.

import { isPainted, kindOf, matches, parentOf } from "../lib/dom.js";

export const SLACK = 2;
const MOST_LINES = 4000;
const range = new Range();

/**
 * @typedef {import("../lib/walk.js").Rendered & {
 *   parent: Laid | null, position: string, cutters: Laid[], inFlow: Laid[], forAbsolute: Laid[], forFixed: Laid[],
 *   isJudged: boolean, isIgnored: boolean, isFixed: boolean, isPlaced: boolean, isTurned: boolean, isUnseen: boolean,
 * }} Laid `cutters` are the ancestors whose overflow can cut it. The three lists after it are its children's.
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Edges
 * @typedef {Edges & { box: Laid, node: Text, shown: Edges | null, cutter?: Laid | false }} Line
 * @typedef {ReturnType<typeof newLayout>} Layout
 */

/** For the snapshot's walk to fill. */
export function newLayout() {
  const { clientWidth: width, scrollWidth } = document.scrollingElement ?? document.documentElement;
  const [root, body] = [document.documentElement, document.body ?? document.documentElement].map((each) =>
    getComputedStyle(each),
  );
  const isClipped = /hidden|clip/.test(root.overflowX === "visible" ? body.overflowX : root.overflowX);
  const [boxes, lines] = /** @type {[Laid[], Line[]]} */ ([[], []]);
  return { boxes, lines, width, excess: isClipped ? 0 : scrollWidth - width, isMirrored: body.direction === "rtl" };
}

/** What lies outside `scope` is laid but not judged. @param {Layout} layout @param {Laid | null} above @param {string[]} ignore */
export function layBox(layout, found, above, scope, ignore) {
  const box = laid(found, above);
  box.isIgnored = above?.isIgnored || ignore.some((selector) => matches(found.element, selector));
  box.isJudged = !box.isIgnored && (above?.isJudged || found.element === scope);
  layout.boxes.push(box);
  return box;
}

/** @param {Layout} layout @param {Text} node @param {Laid} box */
export function layText({ lines }, node, box) {
  if (box.isUnseen || box.isIgnored || lines.length > MOST_LINES || !/[\p{L}\p{N}]/u.test(node.data)) return;
  if (isPainted(box.element) || box.style.display === "contents") lines.push(...linesOf(node, box));
}

/** A positioned box escapes the ancestors that are not its containing block. @param {Laid | null} above @returns {Laid} */
function laid(found, above) {
  const { style, tag, rect } = found;
  const { position, transform } = style;
  const cutters = above?.[position === "fixed" ? "forFixed" : position === "absolute" ? "forAbsolute" : "inFlow"] ?? [];
  // The window takes over the root's overflow, or failing that the body's.
  const isWindow = tag === "html" || (tag === "body" && above?.style.overflow === "visible");
  const cuts = style.overflow !== "visible" && !isWindow && !/^(inline|contents)$/.test(style.display);
  const isMoved = transform !== "none" || style.translate !== "none";
  const isPositioned = position !== "static";
  const isShut = (isPositioned && style.clip !== "auto") || (rect.height <= SLACK && style.clipPath !== "none");
  const box = Object.assign(found, {
    parent: above,
    position,
    cutters,
    isFixed: position === "fixed" || !!above?.isFixed,
    isPlaced: isMoved || /absolute|fixed/.test(position) || !!above?.isPlaced,
    isTurned: !!above?.isTurned || (isMoved && !/^none|^matrix\([\d.]+, 0, 0,/.test(transform)),
    isUnseen: isShut || !!above?.isUnseen,
  });
  box.inFlow = cuts ? [box, ...cutters] : cutters;
  box.forAbsolute = isPositioned || isMoved ? box.inFlow : (above?.forAbsolute ?? []);
  box.forFixed = isMoved ? box.inFlow : (above?.forFixed ?? []);
  return box;
}

/** @param {Text} node @param {Laid} box @returns {Line[]} */
function linesOf(node, box) {
  range.setStart(node, node.data.search(/\S/));
  range.setEnd(node, node.data.trimEnd().length);
  const size = parseFloat(box.style.fontSize);
  return [...range.getClientRects()].map(({ left, right, top, height }) => {
    // A line box is taller than its ink, which is what may not be cut or crossed.
    const half = Math.min(0.28 * height, 0.36 * size);
    const ink = { left, right, top: top + height / 2 - half, bottom: top + height / 2 + half };
    return { ...ink, box, node, ...cut(ink, box) };
  });
}

/** What shows of a line, and the box that cuts it against its author's will. @param {Edges} ink @param {Laid} box */
function cut(ink, box) {
  let [shown, cutter] = [ink, undefined];
  for (const each of box.inFlow) {
    const { style, rect } = each;
    const before = shown;
    shown = { ...shown };
    if (style.overflowX !== "visible")
      Object.assign(shown, { left: Math.max(shown.left, rect.left), right: Math.min(shown.right, rect.right) });
    if (style.overflowY !== "visible")
      Object.assign(shown, { top: Math.max(shown.top, rect.top), bottom: Math.min(shown.bottom, rect.bottom) });
    const lost = (low, high) => before[high] - before[low] - (shown[high] - shown[low]) > SLACK;
    const [across, down] = [lost("left", "right"), lost("top", "bottom")];
    if (!across && !down) continue;
    const isMeant =
      style.textOverflow === "ellipsis" ||
      style.webkitLineClamp !== "none" ||
      style.maskImage !== "none" ||
      /auto|scroll/.test(across ? style.overflowX : style.overflowY) ||
      Math.min(rect.width, rect.height) < parseFloat(box.style.fontSize);
    // A slide or a closed panel is hidden whole. Text is cut when a part of its element still shows.
    cutter ??= !isMeant && meets(box.rect, rect, SLACK) ? each : false;
  }
  const shows = shown.right - shown.left > SLACK && shown.bottom - shown.top > SLACK;
  return { shown: shows ? shown : null, cutter };
}

/** Whether two boxes share more than `slack` both ways. @param {Edges} one @param {Edges} other */
export const meets = (one, other, slack = 0) =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left) > slack &&
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > slack;

/** The box, then its ancestors. @param {Laid | null} box */
export function* outwards(box) {
  for (let each = box; each; each = each.parent) yield each;
}

/** The same for elements that were written alike and stand alike. @param {Element} element */
export const familyOf = (element) =>
  [element, parentOf(element), parentOf(parentOf(element) ?? element)].map((each) => each && kindOf(each)).join("<");

/** In document coordinates. @param {Edges} edges */
export const boxAt = ({ left, top, right, bottom }) => ({
  x: left + scrollX,
  y: top + scrollY,
  width: right - left,
  height: bottom - top,
});

/** @param {Line} line */
export const wordsOf = (line) => line.node.data.trim().slice(0, 80);

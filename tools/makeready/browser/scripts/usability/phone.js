// Text too small to read on a phone, and controls too small to tap.

import { isPainted, matches, native } from "../lib/dom.js";
import { meets, outwards, wordsOf } from "../page/layout.js";
import { isOrnament } from "./faults.js";

const CONTROL = "a[href], button, select, textarea, summary, input:not([type=hidden]), [role=button], [role=link]";

/** @typedef {import("./faults.js").Fault} Fault */

/** The lines that a reader is meant to read. @param {import("../page/layout.js").Layout} layout */
export const linesToRead = ({ lines, width, excess }) =>
  lines.filter(
    ({ shown, box }) =>
      shown &&
      box.isJudged &&
      shown.right + scrollX > 0 &&
      shown.bottom + scrollY > 0 &&
      shown.left + scrollX < width + (box.isFixed ? 0 : excess) &&
      !(box.isFixed && shown.top > innerHeight) &&
      !isOrnament(box),
  );

/** @param {import("../page/layout.js").Layout} layout @param {number} least @returns {Fault[]} */
export function smallTexts(layout, least) {
  /** @type {Map<import("../page/layout.js").Laid, Fault>} */
  const found = new Map();
  for (const line of linesToRead(layout)) {
    const { box } = line;
    const amount = parseFloat(box.style.fontSize) * (native(box.element).currentCSSZoom ?? 1);
    // A count on a badge and a footnote's mark are small by design.
    if (amount < least - 0.05 && wordsOf(line).length > 2 && !/^(sub|sup)$/.test(box.tag))
      found.set(box, { kind: "text-size", box, edges: line, amount, text: wordsOf(line) });
  }
  return [...found.values()];
}

/**
 * WCAG 2.2's criterion 2.5.8: a target under `least` both ways passes if a circle of that diameter on its center
 * meets no other target or circle, or if it is part of a sentence.
 * @param {import("../page/layout.js").Layout} layout @param {number} least @returns {Fault[]}
 */
export function smallTargets({ boxes, width }, least) {
  const targets = boxes.filter(
    ({ element, rect, isUnseen, cutters }) =>
      Math.min(rect.width, rect.height) > 2 &&
      rect.right > 0 &&
      rect.left < width &&
      matches(element, CONTROL) &&
      !isUnseen &&
      !matches(element, ":disabled") &&
      isPainted(element) &&
      cutters.every((each) => meets(rect, each.rect, 2)),
  );
  const sideOf = ({ rect }) => Math.min(rect.width, rect.height);
  const centerOf = ({ rect }) => [rect.x + rect.width / 2, rect.y + rect.height / 2];
  function crowds(box, other) {
    const [x, y] = centerOf(box);
    const { left, right, top, bottom } = other.rect;
    // One that lies over the other is in another layer, or inside it.
    if (other === box || meets(box.rect, other.rect, 4)) return false;
    const [otherX, otherY] = centerOf(other);
    const isNear = Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)) < least / 2 - 0.5;
    return isNear || (sideOf(other) < least && Math.hypot(otherX - x, otherY - y) < least - 0.5);
  }
  return targets
    .filter((box) => box.isJudged && sideOf(box) < least - 0.5 && !isExempt(box))
    .map((box) => ({ box, other: targets.find((other) => crowds(box, other)) }))
    .filter(({ other }) => other)
    .map(({ box, other }) => {
      const text = native(box.element).textContent.trim().slice(0, 80);
      return { kind: "tap-target", box, edges: box.rect, amount: sideOf(box), text, other };
    });
}

/** A link in a sentence, or a field whose label can be tapped instead. @param {import("../page/layout.js").Laid} box */
function isExempt(box) {
  if (box.tag === "input") return !!box.element.labels?.length;
  if (box.style.display !== "inline") return false;
  const block = [...outwards(box)].find((each) => each.style.display !== "inline");
  const letters = (element) => native(element).textContent.replace(/[^\p{L}\p{N}]/gu, "").length;
  const linked = [...native(block.element).querySelectorAll("a")].reduce((sum, each) => sum + letters(each), 0);
  return letters(block.element) > linked;
}

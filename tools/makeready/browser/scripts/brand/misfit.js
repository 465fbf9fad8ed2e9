// Mistakes of layout that one element shows by itself.

import { attribute, matches, native } from "../lib/dom.js";
import { hex } from "../lib/spelling.js";

/** @typedef {import("../page/setting.js").Entry} Entry */

// In pixels. A smaller picture may be a spacer or a texture, and an icon is drawn on a small grid.
const [PICTURE, ICON_GRID, GIANT_ICON, TOP] = [40, 32, 160, 240];
const DISTORTION = 1.3;
const TALL_IN_LINE = 1.5;

/** A vector picture keeps its proportions in any box. @param {Entry} entry */
function stretched({ element, tag, style, box }) {
  if (tag !== "img" || style.objectFit !== "fill" || /\.svg|image\/svg/.test(element.currentSrc)) return false;
  const { naturalWidth, naturalHeight } = element;
  const ratio = parseFloat(style.width) / parseFloat(style.height) / (naturalWidth / naturalHeight);
  const isPicture = Math.min(naturalWidth, naturalHeight, box.width, box.height) >= PICTURE;
  return isPicture && Math.max(ratio, 1 / ratio) >= DISTORTION;
}

/** With no size of its own, an SVG fills its place. @param {Entry} entry */
function unsized({ element, tag, box }) {
  if (tag !== "svg" || Math.min(box.width, box.height) < GIANT_ICON) return false;
  const { width, height } = element.viewBox.baseVal;
  const isIcon = width > 0 && width <= ICON_GRID && width === height;
  return isIcon && !attribute(element, "width") && String(native(element).computedStyleMap().get("width")) === "auto";
}

/** @param {Entry} entry */
function bulleted({ element, tag, style, box, inNav }) {
  if (tag !== "li" || !inNav || box.y > TOP || style.display !== "list-item") return false;
  return style.listStyleType === "disc" && matches(element, "header li:not(main *, article *, aside *)");
}

/** It has wrapped away from the field that follows it. @param {Entry} entry */
function stranded({ element, tag, rect }) {
  const field = tag === "label" && element.control;
  if (!field || field !== native(element).nextElementSibling) return false;
  const { top, left, right, width } = native(field).getBoundingClientRect();
  return width >= PICTURE && top >= rect.bottom - 1 && (right <= rect.left + 1 || left >= rect.right - 1);
}

/** A button in the middle of a sentence, which pushes its lines apart. @param {Entry} entry */
function inline({ element, role, box, parent }) {
  if (role !== "button" || parent?.role !== "body") return false;
  const { previousSibling, nextSibling } = native(element);
  const line = parseFloat(parent.style.lineHeight) || 1.2 * parseFloat(parent.style.fontSize);
  const isWorded = (node) => node instanceof Text && /\p{L}+\s+\p{L}/u.test(node.data);
  return isWorded(previousSibling) && isWorded(nextSibling) && box.height > TALL_IN_LINE * line;
}

const MISFITS = Object.entries({ stretched, unsized, bulleted, stranded, inline });

/** @param {Entry} entry */
export const misfitOf = (entry) => MISFITS.find(([, shows]) => shows(entry))?.[0];

/**
 * Whether a bar along the top of the window lies over its first line, from where no scrolling brings it out.
 * @param {Entry} entry @param {import("../lib/dom.js").Box} text
 */
export function isUnderBar({ element, style }, text) {
  const y = text.y + parseFloat(style.fontSize) / 2;
  if (scrollY || y > TOP || style.pointerEvents === "none") return false;
  let over = document.elementFromPoint(text.x + text.width / 2, y);
  for (; over && !native(over).contains(element); over = native(over).parentElement) {
    const [{ top, width, height }, own] = [native(over).getBoundingClientRect(), getComputedStyle(over)];
    const isBar = top <= 0 && height <= TOP && width > 0.9 * innerWidth && /fixed|absolute/.test(own.position);
    if (isBar && hex(own.backgroundColor)?.length === 7) return true;
  }
  return false;
}

// Each text's ink, and its ground wherever the styles alone say what that is.

import { rgba } from "../lib/color.js";
import { native } from "../lib/dom.js";
import { idOf } from "../lib/scene.js";
import { boxAt, familyOf, meets, outwards, wordsOf } from "../page/layout.js";
import { linesToRead } from "./phone.js";

const MEDIA = /^(img|svg|canvas|video|iframe|object|embed)$/;
const MOST_LINES = 6;

/** @typedef {import("../page/layout.js").Laid} Laid */

/** @param {import("../page/layout.js").Layout} layout */
export function readTexts(layout) {
  const painters = layout.boxes.flatMap(paintOf);
  const texts = [];
  for (const [box, lines] of Map.groupBy(linesToRead(layout), (line) => line.box)) {
    const { style, element } = box;
    const ink = rgba(style.webkitTextFillColor);
    // Clear letters are painted by a background, and an outline gives a contrast of its own.
    if (!ink[3] || parseFloat(style.webkitTextStrokeWidth)) continue;
    if (native(element).closest(":disabled, [aria-disabled=true], .disabled")) continue;
    const above = [...outwards(box)];
    const plain = style.textShadow === "none" && plainColors(ink, above, lines, painters);
    const opacity = above.reduce((product, each) => product * +each.style.opacity, 1);
    texts.push({
      node: idOf(element),
      family: familyOf(element),
      text: wordsOf(lines[0]),
      size: parseFloat(style.fontSize),
      weight: +style.fontWeight,
      color: ink,
      ink: plain ? [...plain[0], 1] : [...ink.slice(0, 3), ink[3] * opacity],
      ground: plain ? plain[1] : null,
      lines: lines.slice(0, plain ? 1 : MOST_LINES).map((line) => boxAt(line.shown)),
    });
  }
  return texts;
}

/** What a box paints: one color all over, or something that only a picture can tell. @param {Laid} box */
function paintOf(box) {
  const { style, tag, rect, element } = box;
  if (box.isUnseen || style.visibility !== "visible") return [];
  const isCanvas = /^(html|body)$/.test(tag);
  const edges = isCanvas ? { left: -1e6, top: -1e6, right: 1e6, bottom: 1e6 } : rect;
  const found = [];
  const effects = [style.backgroundImage, style.backdropFilter, style.filter];
  if (MEDIA.test(tag) || effects.some((each) => each !== "none") || style.boxShadow.includes("inset"))
    found.push({ box, edges, isPlain: false });
  else if (style.mixBlendMode !== "normal") found.push({ box, edges, isPlain: false });
  else if (rgba(style.backgroundColor)[3]) found.push({ box, edges, isPlain: style.clipPath === "none" });
  for (const name of ["::before", "::after"]) {
    const part = getComputedStyle(element, name);
    if (part.content === "none" || !/absolute|fixed/.test(part.position)) continue;
    const holder = [...outwards(box)].find((each) => each.position !== "static" || !each.parent);
    if (part.backgroundImage !== "none" || rgba(part.backgroundColor)[3])
      found.push({ box: null, edges: holder.rect, isPlain: false });
  }
  return found;
}

/**
 * Ink and ground as they show, if nothing but the plain fills of its ancestors lies behind the text.
 * @param {number[]} ink @param {Laid[]} above @param {import("../page/layout.js").Line[]} lines @param {ReturnType<typeof paintOf>} painters
 */
function plainColors(ink, above, lines, painters) {
  const near = painters.filter(({ edges }) => lines.some((line) => meets(line.shown, edges, 1)));
  if (near.some(({ box }) => !above.includes(box))) return null;
  const holds = ({ left, top, right, bottom }) =>
    lines.every(
      ({ shown }) => shown.left > left - 2 && shown.right < right + 2 && shown.top > top && shown.bottom < bottom,
    );
  const weighted = (color) => color.map((part, at) => (at < 3 ? part * color[3] : part));
  const over = (top, below) => top.map((part, at) => part + below[at] * (1 - top[3]));
  let pair = [weighted(ink), [0, 0, 0, 0]];
  for (const box of above) {
    const painter = near.find((each) => each.box === box);
    const isHidden = pair[1][3] > 0.99 && box.style.filter === "none";
    if (painter && !isHidden && !(painter.isPlain && holds(painter.edges))) return null;
    const fill = painter ? weighted(rgba(box.style.backgroundColor)) : [0, 0, 0, 0];
    pair = pair.map((each) => over(each, fill).map((part) => part * +box.style.opacity));
  }
  if (pair[1][3] < 0.99 && above.at(-1).style.colorScheme.includes("dark")) return null;
  return pair.map((each) => over(each, [255, 255, 255, 1]).slice(0, 3).map(Math.round));
}

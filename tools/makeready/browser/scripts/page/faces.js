// Which face of a font stack is drawn, and of what class it is.

import { newPen, split } from "../lib/text.js";

const SIDE = 96;
const pen = newPen(SIDE);
/** @type {Map<string, { face: string, family: string }>} */
const known = new Map();
// A face that arrives late changes the answers.
document.fonts.addEventListener("loadingdone", () => known.clear());

/** @param {string} stack @param {string} text */
function widthIn(stack, text) {
  pen.font = `80px ${stack}`;
  return pen.measureText(text).width;
}

/** By its glyphs, since its name and its fallbacks may say anything: a serif T has a foot. @param {string} stack */
function classOf(stack) {
  if (Math.abs(widthIn(stack, "iiii") - widthIn(stack, "mmmm")) < 1) return "monospace";
  pen.clearRect(0, 0, SIDE, SIDE);
  pen.fillText("T", 8, 80);
  /** @param {number} y */
  const inkAt = (y) => pen.getImageData(0, y, SIDE, 1).data.filter((alpha, at) => at % 4 === 3 && alpha > 90).length;
  return Math.max(inkAt(78), inkAt(79)) > 1.5 * inkAt(58) ? "serif" : "sans-serif";
}

/** @param {string} stack */
export function faceOf(stack) {
  if (!known.has(stack)) {
    /** @param {string} name */
    const isThere = (name) => widthIn(`${name}, monospace`, "Harbor") === widthIn(`${name}, serif`, "Harbor");
    const name = split(stack, ",").find(isThere) ?? "";
    known.set(stack, { face: name.replaceAll('"', "").slice(0, 80), family: classOf(stack) });
  }
  return known.get(stack);
}

// Reading CSS text that the browser has serialized, and drawing words.

/** Splits at `separator` outside brackets and quotes. @param {string} text @param {string} separator */
export function split(text, separator) {
  const parts = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/\\.|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|[\w.-]+|./gs)) {
    depth += Number("([".includes(token)) - Number(")]".includes(token));
    if (token === separator && !depth) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** As `text-transform` shows it. @param {string} text @param {string} transform */
export function inCase(text, transform) {
  if (transform === "capitalize") return text.replace(/(?<=^|\s)\P{L}*\p{L}/gu, (start) => start.toUpperCase());
  return transform === "uppercase" ? text.toUpperCase() : transform === "lowercase" ? text.toLowerCase() : text;
}

/** A square canvas's pen. It is of the document, so that it has the page's fonts. */
export function newPen(side = 1) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.createElementNS("http://www.w3.org/1999/xhtml", "canvas"));
  return Object.assign(canvas, { width: side, height: side }).getContext("2d", { willReadFrequently: true });
}

/** The shorthand that sets a face on a canvas. @param {Lettering} lettering */
export const fontOf = ({ italic, weight, size, family }) => `${italic ? "italic " : ""}${weight} ${size}px ${family}`;

/** @typedef {{ family: string, size: number, weight: number, italic: boolean, tracking?: number }} Lettering */

/** Makes a canvas draw as the page does: hinted or not, and kerned across spaces. @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} pen @param {Lettering} lettering */
export function setPen(pen, lettering) {
  pen.font = fontOf(lettering);
  pen.letterSpacing = `${lettering.tracking}px`;
  pen.textRendering = /geometric/i.test(getComputedStyle(document.documentElement).textRendering)
    ? "geometricPrecision"
    : "optimizeLegibility";
}

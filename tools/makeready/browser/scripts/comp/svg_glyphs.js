import { rgba } from "../lib/color.js";
import { isPainted, native, parentOf } from "../lib/dom.js";
import { split } from "../lib/text.js";
import { faceOf } from "../page/faces.js";

/**
 * The upright characters of an SVG document's `<text>` elements, in runs of one type.
 * @param {{ most: number }} request
 */
export default async function listGlyphs({ most }) {
  await document.fonts.ready;
  const runs = [];
  const range = new Range();
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  for (let left = most; left > 0 && walker.nextNode(); ) {
    const text = /** @type {Text} */ (walker.currentNode);
    const holder = native(text).parentElement;
    const matrix = holder instanceof SVGTextContentElement && isPainted(holder) && holder.getScreenCTM();
    if (!matrix || matrix.a <= 0 || matrix.d <= 0 || Math.abs(matrix.b) > 0.01 * matrix.a) continue;
    const style = getComputedStyle(holder);
    const glyphs = [...text.data.matchAll(/./gsu)].slice(0, left).map(({ 0: letter, index }) => {
      range.setStart(text, index);
      range.setEnd(text, index + letter.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      const shown = style.textTransform === "uppercase" ? [...letter.toUpperCase()][0] : letter;
      return [shown, { x, y, width, height }];
    });
    left -= glyphs.length;
    runs.push({ glyphs, face: faceOf(style.fontFamily).face, type: typeOf(holder, style, matrix.d) });
  }
  return runs;
}

/** @param {Element} holder @param {CSSStyleDeclaration} style @param {number} scale */
function typeOf(holder, style, scale) {
  let isSolid = style.fillOpacity === "1" && style.fill.startsWith("rgb(");
  for (let each = holder; each; each = parentOf(each)) isSolid &&= getComputedStyle(each).opacity === "1";
  const channels = isSolid ? rgba(style.fill).slice(0, 3) : [];
  return {
    family: (split(style.fontFamily, ",")[0] ?? "").replaceAll('"', ""),
    size: parseFloat(style.fontSize) * scale,
    weight: Math.round(+style.fontWeight),
    italic: style.fontStyle !== "normal",
    tracking: (parseFloat(style.letterSpacing) || 0) * scale,
    color: isSolid ? `#${channels.map((each) => Math.round(each).toString(16).padStart(2, "0")).join("")}` : null,
  };
}

import { isPainted, native, rectOf, roots } from "../lib/dom.js";

// Any font has Latin and its punctuation. Icon fonts use private characters, which no font that one installs has.
const UNUSUAL = /(?![\0-\u024f\u2000-\u206f])[\p{L}\p{N}\p{P}\p{S}]/gu;
// No font has this one, so it shows what the browser draws instead.
const NO_CHARACTER = "\u{10ffff}";
const SIZE = 24;
const MOST_TRIED = 2000;

/**
 * The characters that are drawn as the font's box for a missing glyph, and where.
 * @param {{ height: number }} request
 */
export default function findMissingGlyphs({ height }) {
  const texts = roots().flatMap((root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode())
      found.push({ text: walker.currentNode.nodeValue, holder: native(walker.currentNode).parentElement });
    return found;
  });
  const isShown = ({ holder }) => {
    if (!holder) return false;
    const { top, bottom, width } = rectOf(holder);
    return width > 1 && bottom > 0 && top < height && isPainted(holder);
  };
  const isMissing = judge();
  const missing = [];
  const boxes = [];
  for (const { text, holder } of texts) {
    const unusual = text.match(UNUSUAL);
    if (!unusual || !isShown({ holder })) continue;
    const { fontFamily } = getComputedStyle(holder);
    const lacking = unusual.filter((character) => isMissing(character, fontFamily));
    if (lacking.length) boxes.push(rectOf(holder).toJSON());
    missing.push(...lacking.slice(0, MOST_TRIED));
  }
  if (!missing.length) return {};
  const all = texts.filter(isShown).reduce((sum, { text }) => sum + [...text.replace(/\s/g, "")].length, 0);
  return { characters: [...new Set(missing)].slice(0, 200), boxes: boxes.slice(0, 500), share: missing.length / all };
}

function judge() {
  /** @type {OffscreenCanvasRenderingContext2D} */
  let pen;
  const known = new Map();
  const size = (character) => {
    const { width, actualBoundingBoxAscent, actualBoundingBoxRight } = pen.measureText(character);
    return `${width} ${actualBoundingBoxAscent} ${actualBoundingBoxRight}`;
  };
  const picture = (character) => {
    pen.clearRect(0, 0, 2 * SIZE, 2 * SIZE);
    pen.fillText(character, 0, 1.5 * SIZE);
    return new Uint32Array(pen.getImageData(0, 0, 2 * SIZE, 2 * SIZE).data.buffer);
  };
  const looksMissing = (character) => {
    if (size(character) !== size(NO_CHARACTER)) return false;
    const box = picture(NO_CHARACTER);
    return picture(character).every((pixel, place) => pixel === box[place]);
  };
  return (character, family) => {
    if (!known.has(character + family) && known.size < MOST_TRIED) {
      pen ??= new OffscreenCanvas(2 * SIZE, 2 * SIZE).getContext("2d", { willReadFrequently: true });
      pen.font = `${SIZE}px ${family}`;
      known.set(character + family, looksMissing(character));
    }
    return known.get(character + family);
  };
}

import { isPainted, native, rectOf, roots } from "../lib/dom.js";

// Any font has Latin and its punctuation. Icon fonts use private characters, which no font that one installs has.
const UNUSUAL = /(?![\0-\u024f\u2000-\u206f])[\p{L}\p{N}\p{P}\p{S}]/gu;
// No font has this one, so it shows what the browser draws instead.
const NO_CHARACTER = "\u{10ffff}";
const SIZE = 24;
const MOST_BOXES = 200;
const MOST_TRIED = 2000;

/**
 * The characters that are drawn as the font's box for a missing glyph, and where.
 * @param {{ height: number }} request
 */
export default function findMissingGlyphs({ height }) {
  const isMissing = judge();
  const characters = new Set();
  const boxes = [];
  for (const root of roots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (boxes.length < MOST_BOXES && walker.nextNode()) {
      const text = walker.currentNode;
      const unusual = [...text.nodeValue.matchAll(UNUSUAL)];
      const holder = unusual.length && native(text).parentElement;
      if (!holder || rectOf(holder).width < 2 || !isPainted(holder)) continue;
      const { fontFamily } = getComputedStyle(holder);
      const lacking = unusual.filter(([character]) => isMissing(character, fontFamily));
      if (!lacking.length) continue;
      const range = new Range();
      range.setStart(text, lacking[0].index);
      range.setEnd(text, lacking.at(-1).index + lacking.at(-1)[0].length);
      const box = range.getBoundingClientRect();
      if (box.bottom <= 0 || box.top >= height || box.right <= 0 || box.left >= innerWidth) continue;
      boxes.push(box.toJSON());
      for (const [character] of lacking) characters.add(character);
    }
  }
  return { characters: [...characters], boxes, has_letters: /\p{L}/u.test([...characters].join()) };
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

import { fontOf, newPen } from "../lib/text.js";

/**
 * A PNG in base64 with one cell for each character, their advances, the kerning of `pairs`, and the
 * face's ascent and descent. Lengths are in ems.
 * @param {{ face: import("../lib/text.js").Lettering, characters: string[], pairs: string[], cell: number[] }} request
 */
export default async function glyphs({ face, characters, pairs, cell }) {
  const [width, height, x, y] = cell;
  const pen = newPen();
  await Promise.allSettled([document.fonts.load(fontOf(face))]);
  Object.assign(pen.canvas, { width: width * characters.length, height });
  pen.fillRect(0, 0, pen.canvas.width, height);
  Object.assign(pen, { font: fontOf(face), fillStyle: "#fff", textRendering: "geometricPrecision" });
  for (const [place, each] of characters.entries()) pen.fillText(each, place * width + x, y);
  pen.font = fontOf({ ...face, size: 1000 });
  const advance = (text) => pen.measureText(text).width / 1000;
  const advances = Object.fromEntries(characters.map((each) => [each, advance(each)]));
  const kerning = (pair) => [...pair].reduce((rest, each) => rest - advances[each], advance(pair));
  const { fontBoundingBoxAscent, fontBoundingBoxDescent } = pen.measureText("x");
  return {
    png: pen.canvas.toDataURL().split(",")[1],
    advances,
    kerning: Object.fromEntries(pairs.map((pair) => [pair, kerning(pair)]).filter(([, by]) => Math.abs(+by) > 1e-3)),
    ascent: fontBoundingBoxAscent / 1000,
    descent: fontBoundingBoxDescent / 1000,
  };
}

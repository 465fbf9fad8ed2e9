import { fontOf, newPen } from "../lib/text.js";

/**
 * Draws a text as the page's fonts draw it, black on white. Gives the PNG, and where each character starts.
 * @param {{ text: string, lettering: import("../lib/text.js").Lettering }} request
 */
export default function specimen({ text, lettering }) {
  const { size } = lettering;
  const pen = newPen();
  Object.assign(pen.canvas, { width: size * (text.length + 2), height: 3 * size });
  pen.fillStyle = "white";
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  Object.assign(pen, { font: fontOf(lettering), fillStyle: "black", textRendering: "geometricPrecision" });
  pen.fillText(text, size, 2 * size);
  const starts = Array.from({ length: text.length + 1 }, (_, end) => size + pen.measureText(text.slice(0, end)).width);
  const ink = pen.measureText(text);
  return {
    png: pen.canvas.toDataURL().split(",")[1],
    starts,
    top: 2 * size - ink.actualBoundingBoxAscent,
    bottom: 2 * size + ink.actualBoundingBoxDescent,
  };
}

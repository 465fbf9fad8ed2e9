import { newPen, setPen } from "../lib/text.js";

const MARGIN = 3;
// Unhinted type is drawn at least this many pixels to the em, and averaged down.
const FINE_EM = 48;
// A call takes only so many arguments.
const RUN = 8192;
const pen = newPen();

/** @typedef {import("../lib/text.js").Lettering} Lettering */

/**
 * How much of each pixel each text covers, at `scale` pixels to the CSS pixel: as this browser draws a page if
 * `hinted`, and else by plain area, as design tools do.
 * @param {{ lines: [string, Lettering][], scale: number, hinted: boolean }} request
 */
export default function drawSpecimens({ lines, scale, hinted }) {
  return lines.map(([text, lettering]) => {
    function prepare() {
      setPen(pen, lettering);
      if (!hinted) pen.textRendering = "geometricPrecision";
    }
    prepare();
    const ink = pen.measureText(text);
    const width = ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight;
    const baseline = Math.ceil(ink.actualBoundingBoxAscent * scale) + MARGIN;
    const columns = Math.max(1, Math.ceil(width * scale)) + 2 * MARGIN;
    const rows = baseline + Math.max(0, Math.ceil(ink.actualBoundingBoxDescent * scale)) + MARGIN;
    const fine = hinted ? 1 : Math.min(4, Math.ceil(FINE_EM / (lettering.size * scale)));
    Object.assign(pen.canvas, { width: columns * fine, height: rows * fine });
    prepare();
    pen.setTransform(scale * fine, 0, 0, scale * fine, MARGIN * fine, baseline * fine);
    pen.fillText(text, ink.actualBoundingBoxLeft, 0);
    const { data } = pen.getImageData(0, 0, columns * fine, rows * fine);
    const sums = new Uint16Array(columns * rows);
    for (let row = 0, at = 3; row < rows * fine; row++) {
      const start = Math.floor(row / fine) * columns;
      for (let column = 0; column < columns * fine; column++, at += 4) {
        if (data[at]) sums[start + Math.floor(column / fine)] += data[at];
      }
    }
    const levels = sums.map((sum) => Math.round(sum / fine ** 2));
    let letters = "";
    for (let at = 0; at < levels.length; at += RUN) {
      letters += Reflect.apply(String.fromCharCode, null, levels.subarray(at, at + RUN));
    }
    return { coverage: btoa(letters), columns, width, left: MARGIN, baseline };
  });
}

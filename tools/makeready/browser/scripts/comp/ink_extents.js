import { fontOf } from "../lib/text.js";

/**
 * The width and height of a text's ink in each face, in ems.
 * @param {{ text: string, faces: import("../lib/text.js").Lettering[] }} request
 */
export default function inkExtents({ text, faces }) {
  const EM = 200;
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  return faces.map(({ family, weight, italic }) => {
    pen.font = fontOf({ family, weight, italic, size: EM });
    const ink = pen.measureText(text);
    const width = ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight;
    return [width / EM, (ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent) / EM];
  });
}

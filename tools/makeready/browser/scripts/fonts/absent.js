import { newPen, split } from "../lib/text.js";

/**
 * The families at the head of a font stack that the browser passes over, each with whether its file failed to load.
 * @param {{ stack: string }} request
 */
export default function absent({ stack }) {
  const pen = newPen();
  /** @param {string} families */
  const widthIn = (families) => {
    pen.font = `80px ${families}`;
    return pen.measureText("Harbor").width;
  };
  /** @param {string} name */
  const bare = (name) => name.replace(/^"|"$/g, "");
  const found = [];
  for (const name of split(stack, ",")) {
    const faces = [...document.fonts].filter((face) => bare(face.family).toLowerCase() === bare(name).toLowerCase());
    const failed = faces.some((face) => face.status === "error");
    const isInstalled = !faces.length && widthIn(`${name}, monospace`) === widthIn(`${name}, serif`);
    if (isInstalled || (faces.length && !failed)) break;
    found.push([bare(name).slice(0, 80), failed]);
  }
  return found;
}

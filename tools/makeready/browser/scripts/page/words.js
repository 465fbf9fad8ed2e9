// A text node's words, each with its box and the box of its ink.

import { scene } from "../lib/scene.js";
import { inCase, newPen, setPen } from "../lib/text.js";
import { asBox, edgesOf, meet } from "./edges.js";

const LONGEST_TEXT = 5000;
const pen = newPen();

/** @param {Text} text */
function numbered(text) {
  const ids = [...text.data.slice(0, LONGEST_TEXT).matchAll(/[^\s-]+-*|-+/g)].map((match) => {
    const range = new Range();
    range.setStart(text, match.index);
    range.setEnd(text, match.index + match[0].length);
    return scene.ranges.push(range) - 1;
  });
  scene.words.set(text, ids);
  return ids;
}

/**
 * @param {Text} text
 * @param {{ node: { id: number, transform: string, font: import("../lib/text.js").Lettering }, innerClip: number[] }} holder
 * @param {(edges: number[]) => boolean} isNear
 */
export function wordsOf(text, { node, innerClip }, isNear) {
  if (!/\S/.test(text.data)) return [];
  const ids = scene.words.get(text) ?? numbered(text);
  setPen(pen, node.font);
  return ids.flatMap((id) => {
    const rects = [...scene.ranges[id].getClientRects()].filter((each) => each.width);
    // A drop cap is no measure of its word's line.
    const hasDropCap = rects[0]?.height > 1.3 * rects.at(-1)?.height;
    const [rect, last] = hasDropCap ? [rects[1], rects[0]] : [rects[0], rects.at(-1)];
    if (!rect || !isNear(edgesOf(rect))) return [];
    const edges = edgesOf(rect);
    const showing = asBox(meet(edges, innerClip));
    if (showing.width < 2 || showing.height < 3) return [];
    const shown = inCase(scene.ranges[id].toString(), node.transform);
    const ink = pen.measureText(shown);
    const baseline = Math.round(edges[1]) + ink.fontBoundingBoxAscent;
    const isBroken = hasDropCap || last.top > rect.top;
    const whole = !isBroken && Math.abs(ink.width - rect.width) < 2 + 0.1 * rect.width;
    const inked = [
      edges[0] - ink.actualBoundingBoxLeft,
      baseline - ink.actualBoundingBoxAscent,
      edges[2] - ink.width + ink.actualBoundingBoxRight,
      baseline + ink.actualBoundingBoxDescent,
    ];
    const boxes = {
      box: asBox(edges),
      ink: asBox(whole ? inked : edges),
      rest: isBroken ? asBox(edgesOf(last)) : null,
    };
    return [{ id, node: node.id, run: ids[0], text: shown.slice(0, 80), whole, baseline, ...boxes }];
  });
}

import { attribute, isPainted, native, rectOf, textNodesOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { ownSheet } from "../lib/sheets.js";

/** The class attributes that are replaced now. @type {Map<Element, string>} */
const replaced = new Map();

/** @param {string} css @param {Record<string, string>} classes */
function show(css, classes) {
  for (const [element, value] of replaced) native(element).setAttribute("class", value);
  replaced.clear();
  for (const [number, value] of Object.entries(classes)) {
    const element = scene.markup[+number];
    replaced.set(element, attribute(element, "class") ?? "");
    native(element).setAttribute("class", value);
  }
  ownSheet("patch").replaceSync(css);
}

/**
 * Tries the page with `css` appended and some elements' classes replaced. Answers with the computed values of `read`
 * and, for a `height`, with where the boxes and lines above it lie. With `keep` it stays so until the next call.
 * @param {{
 *   css: string, classes: Record<string, string>, read: [number, string, string][], height: number, keep: boolean,
 * }} request
 */
export default function restyle({ css, classes, read, height, keep }) {
  show(css, classes);
  const range = new Range();
  const linesOf = (node) => {
    range.selectNode(node);
    return [...range.getClientRects()];
  };
  const rectangles = (height ? scene.markup.filter(isPainted) : [])
    .flatMap((each) => [rectOf(each), ...textNodesOf(each).flatMap(linesOf)])
    .filter(({ top }) => top + scrollY < height);
  const edges = rectangles.flatMap(({ left, top, right, bottom }) => [left, top, right, Math.min(bottom, height)]);
  const values = read.map(([number, pseudo, name]) =>
    getComputedStyle(scene.markup[number], pseudo).getPropertyValue(name),
  );
  if (!keep) show("", {});
  return { values, layout: edges.reduce((hash, edge) => (Math.imul(hash, 31) + Math.round(edge * 4)) | 0, 0) };
}

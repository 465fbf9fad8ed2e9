// Every element, drawn or not, as its tag could be recognized in the source.

import { attribute, boxOf, elements, isPainted, native, rootOf, select, tagOf, textNodesOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";

const TELLING = /^(id|href|src|alt|type|name|for|role|placeholder|aria-label|data-.*)$/;
const LONGEST = 400;

/** The document's elements first, then those of shadow trees. @param {number} most @param {number} height */
export function markupOf(most, height) {
  scene.markup = [...select(document, "*"), ...elements().filter((each) => rootOf(each) !== document)].slice(0, most);
  const numbers = new Map(scene.markup.map((each, number) => [each, number]));
  return scene.markup.map((element) => {
    const box = boxOf(element);
    const { attributes, parentElement, style } = native(element);
    const telling = [...attributes].filter(({ name }) => TELLING.test(name));
    const words = textNodesOf(element).map((node) => node.data);
    return {
      tag: tagOf(element),
      classes: (attribute(element, "class") ?? "").split(/\s+/).filter(Boolean),
      // Any script that touches a style makes the browser respell the attribute, so styles are compared in its spelling.
      style: style?.cssText ?? "",
      attributes: Object.fromEntries(telling.map(({ name, value }) => [name, value.slice(0, LONGEST)])),
      words: words.join(" ").replace(/\s+/g, " ").trim().slice(0, LONGEST),
      parent: numbers.get(parentElement) ?? null,
      seen: isPainted(element) && box.y < height && box.y + box.height >= 0,
      in_shadow: rootOf(element) !== document,
    };
  });
}

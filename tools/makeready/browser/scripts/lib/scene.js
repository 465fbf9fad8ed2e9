// The elements and words that a snapshot has numbered. Their ids last as long as the page.

import { select } from "./dom.js";

export const scene = {
  /** By id, with holes. @type {import("./dom.js").PageElement[]} */
  elements: [],
  /** Of all that the repair search may edit. @type {Map<Element, number>} */
  ids: new Map(),
  /** One for each word. @type {Range[]} */
  ranges: [],
  /** @type {Map<Text, number[]>} */
  words: new Map(),
  /** By a form field's id: where its words are now. They are in no text node. @type {Map<number, () => DOMRectInit | undefined>} */
  fields: new Map(),
  /** Every element, for the markup facet. @type {import("./dom.js").PageElement[]} */
  markup: [],
  /** Where a comp shows one component: its element, and how far its corner lies from the comp's. @type {{ element: Element, x: number, y: number } | null} */
  origin: null,
};

/** Each element's place in the document, drawn or not. @type {Map<Element, number>} */
const places = new Map();

/**
 * An element's id, which is the same in a view that hides other elements. Those that come later are given the next.
 * @param {Element} element
 */
export function idOf(element) {
  if (!places.size) for (const each of select(document, "*")) places.set(each, places.size);
  if (!scene.ids.has(element)) {
    if (!places.has(element)) places.set(element, places.size);
    scene.ids.set(element, places.get(element));
    scene.elements[places.get(element)] = /** @type {any} */ (element);
  }
  return scene.ids.get(element);
}

// The elements and words that a snapshot has numbered. Their ids last as long as the page.

export const scene = {
  /** @type {import("./dom.js").PageElement[]} */
  elements: [],
  /** @type {Map<Element, number>} */
  ids: new Map(),
  /** One for each word. @type {Range[]} */
  ranges: [],
  /** @type {Map<Text, number[]>} */
  words: new Map(),
  /** Every element, for the markup facet. The repair search takes `elements` for all that may be edited. @type {import("./dom.js").PageElement[]} */
  markup: [],
  /** Where a comp shows one component: its element, and how far its corner lies from the comp's. @type {{ element: Element, x: number, y: number } | null} */
  origin: null,
};

/** An element's id. One that has none yet is given the next. @param {Element} element */
export function idOf(element) {
  if (!scene.ids.has(element)) scene.ids.set(element, scene.elements.push(/** @type {any} */ (element)) - 1);
  return scene.ids.get(element);
}

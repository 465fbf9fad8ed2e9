import { selectAnywhere } from "../lib/dom.js";
import { scene } from "../lib/scene.js";

/**
 * The numbers of the elements that a selector matches.
 * @param {{ selector: string }} request
 */
export default function findMatching({ selector }) {
  /** @type {Set<Element>} */
  const found = new Set(selectAnywhere(selector));
  return scene.markup.flatMap((each, number) => (found.has(each) ? [number] : []));
}

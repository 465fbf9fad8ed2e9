import { selectAnywhere } from "../lib/dom.js";
import { roster } from "./roster.js";

/**
 * The roster numbers of the elements that a selector matches.
 * @param {{ selector: string }} request
 */
export default function findMatching({ selector }) {
  /** @type {Set<Element>} */
  const found = new Set(selectAnywhere(selector));
  return roster.elements.flatMap((each, number) => (found.has(each) ? [number] : []));
}

import { rootOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { selectorFor, selectorForAll } from "../lib/selectors.js";

/**
 * A selector for each group of the scene's element ids: for exactly that group if there is one, else for its first.
 * @param {{ groups: number[][] }} request
 */
export default function describeGroups({ groups }) {
  return groups.map((ids) => {
    const elements = ids.map((id) => scene.elements[id]);
    const host = rootOf(elements[0]).host;
    const selector = (elements.length > 1 && selectorForAll(elements)) || selectorFor(elements[0]);
    return host ? `${selectorFor(host)} >>> ${selector}` : selector;
  });
}

import { kindOf, rootOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { selectorFor, selectorForAll } from "../lib/selectors.js";

const MOST_SINGLES = 8;

/**
 * For each group of a snapshot's elements, the few selectors that together match exactly that group.
 * @param {{ groups: number[][] }} request
 */
export default function selectorsFor({ groups }) {
  return groups.map((ids) => {
    const elements = ids.map((id) => scene.elements[id]).filter((each) => rootOf(each) === document);
    const whole = elements.length > 1 && selectorForAll(elements);
    if (whole) return [whole];
    const kinds = [...Map.groupBy(elements, kindOf).values()];
    return kinds.flatMap((kind) => selectorForAll(kind) ?? kind.slice(0, MOST_SINGLES).map(selectorFor));
  });
}

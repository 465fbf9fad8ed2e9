import { kindOf, rootOf } from "../lib/dom.js";
import { selectorFor, selectorForAll } from "../lib/selectors.js";
import { perceived } from "./perceive.js";

/**
 * For each group of perceived elements, the few selectors that together match exactly that group.
 * @param {{ groups: number[][] }} request
 */
export default function namePerceived({ groups }) {
  return groups.map((ids) => {
    const elements = ids.map((id) => perceived[id]).filter((each) => rootOf(each) === document);
    const whole = elements.length > 1 && selectorForAll(elements);
    if (whole) return [whole];
    const kinds = Map.groupBy(elements, kindOf);
    return [...kinds.values()].flatMap((kind) => selectorForAll(kind) ?? kind.slice(0, 8).map(selectorFor));
  });
}

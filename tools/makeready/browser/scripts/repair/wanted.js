import { rgba } from "../lib/color.js";
import { native, select } from "../lib/dom.js";
import { scene } from "../lib/scene.js";

/**
 * The scene's elements that `selector` matches, and what `property: value` computes to on the first of them.
 * @param {{ selector: string, property: string, value: string, longhands: string[], most: number }} request
 */
export default function findWanted({ selector, property, value, longhands, most }) {
  const isValid = CSS.supports(`selector(:is(${selector}))`) && CSS.supports(property, value);
  const elements = isValid ? select(document, selector).filter((each) => scene.ids.has(each)) : [];
  if (!elements.length) return { nodes: [], values: [] };
  const [first] = elements;
  const written = native(first).style.cssText;
  native(first).style.setProperty("transition", "none", "important");
  native(first).style.setProperty(property, value, "important");
  const style = getComputedStyle(first);
  const values = longhands
    .map((name) => style.getPropertyValue(name))
    .map((each, place) => (/color$/.test(longhands[place]) ? rgba(each).join(" ") : each));
  native(first).style.cssText = written;
  if (!written) native(first).removeAttribute("style");
  return { nodes: elements.slice(0, most).map((each) => scene.ids.get(each)), values };
}

import { kindOf, matches, native, rootOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { namesOf, selectorFor, selectorForAll } from "../lib/selectors.js";
import { specificityOf } from "../lib/specificity.js";
import { cascade } from "./cascade.js";

/**
 * For each [element id, property]: where a declaration could be added so that it wins on that element.
 * The rules that already style the element come first, then a rule for its like, then one for it alone.
 * @param {{ asked: [number, string][] }} request
 */
export default function findNewPlaces({ asked }) {
  if (!cascade.homes) {
    cascade.homes = new Map();
    cascade.own = new Map();
    for (const rule of cascade.rules) {
      const parts = cascade.partsOf(rule);
      // A utility class with its one declaration is no element's home, and nor is a reset, which has no specificity.
      if (parts.length !== 1 || parts[0].pseudo || rule.layer.includes("utilities")) continue;
      if (rule.style.length && rule.style.getPropertyPriority(rule.style[0])) continue;
      for (const element of parts[0].elements)
        cascade.homes.set(element, [...(cascade.homes.get(element) ?? []), rule]);
    }
  }
  const slotsOf = (elements) => elements.filter((each) => scene.ids.has(each)).map((each) => [scene.ids.get(each), ""]);
  function ownSelectors(element) {
    if (!cascade.own.has(element)) {
      const alike = [...(native(native(element).parentElement)?.children ?? [])].filter(
        (each) => kindOf(each) === kindOf(element),
      );
      const shared = alike.length > 1 && selectorForAll(alike);
      cascade.own.set(element, [...(shared ? [[shared, alike]] : []), [selectorFor(element), [element]]]);
    }
    return cascade.own.get(element);
  }

  return asked.map(([id, property]) => {
    const element = scene.elements[id];
    if (rootOf(element) !== document) return [];
    const rival = cascade.winnersOf(property).get("")?.get(element);
    const forced = !!rival && (rival.declaration.important || !!rival.declaration.rule.element);
    const needed = rival && !rival.declaration.rule.layer ? rival.part.specificity : 0;
    const homes = (cascade.homes.get(element) ?? [])
      .filter((rule) => !forced && rule !== rival?.declaration.rule && rule.parts[0].specificity >= Math.max(needed, 1))
      .sort(
        (one, other) =>
          other.parts[0].specificity - one.parts[0].specificity ||
          one.parts[0].elements.length - other.parts[0].elements.length,
      )
      .filter((rule, place, all) => all.findIndex((each) => each.selector === rule.selector) === place)
      .slice(0, 2)
      .map((rule) => ({
        selector: rule.parts[0].text,
        wrappers: rule.wrappers.filter((wrapper) => !wrapper.startsWith("@layer")),
        important: false,
        rule: rule.written,
        slots: slotsOf(rule.parts[0].elements),
      }));
    const fresh = ownSelectors(element).map(([plain, elements]) => {
      let selector = plain;
      for (
        let above = native(element).parentElement;
        above && !forced && specificityOf(selector) < needed;
        above = native(above).parentElement
      ) {
        const longer = `${namesOf(above)[0]} ${selector}`;
        if (matches(element, longer)) selector = longer;
      }
      const important = forced || specificityOf(selector) < needed;
      return { selector: important ? plain : selector, wrappers: [], important, rule: null, slots: slotsOf(elements) };
    });
    return [...homes, ...fresh.filter((place) => !homes.some((home) => `${home.slots}` === `${place.slots}`))];
  });
}

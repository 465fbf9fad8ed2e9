import { matches } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { selectorFor } from "../lib/selectors.js";
import { authored, cascade, overriding, winnersOf } from "./cascade.js";

// More than this is a theme, and not one component's settings.
const MOST_VARIABLES = 48;

/**
 * The winning declarations of `properties` on the scene's elements, and of the custom properties that they use.
 * @param {{ properties: string[] }} request
 */
export default function readDeclarations({ properties }) {
  const found = [];
  const waiting = new Set(properties);
  const exists = (element, pseudo) =>
    !/before|after/.test(pseudo) || !/^(none|normal)$/.test(getComputedStyle(element, pseudo).content);
  const known = new Map();
  const isDrawn = (element, pseudo) => {
    if (!pseudo) return true;
    if (pseudo === "::placeholder") return matches(element, ":placeholder-shown");
    if (!known.has(pseudo)) known.set(pseudo, new Map());
    if (!known.get(pseudo).has(element)) known.get(pseudo).set(element, exists(element, pseudo));
    return known.get(pseudo).get(element);
  };
  // Builds split one component's rule over layers and feature queries, so rules count as one by their selector.
  const variablesOf = new Map();
  for (const [name, declarations] of cascade.declared) {
    if (!/^--(?!tw-)[\w-]+$/.test(name)) continue;
    for (const { rule } of declarations) {
      if (rule.written) variablesOf.set(rule.written, (variablesOf.get(rule.written) ?? new Set()).add(name));
    }
  }
  const idleVariables = (rule, property, [id, pseudo]) => {
    const names = variablesOf.get(rule.written);
    if (!names || names.size > MOST_VARIABLES) return [];
    const used = new Set(Array.from(rule.style.cssText.matchAll(/var\(\s*(--[\w-]+)/g), (found) => found[1]));
    const computed = getComputedStyle(scene.elements[id], pseudo);
    return [...names].filter((name) => !used.has(name) && CSS.supports(property, computed.getPropertyValue(name)));
  };
  for (const property of waiting) {
    const slots = new Map();
    for (const [pseudo, held] of winnersOf(property)) {
      for (const element of scene.ids.keys()) {
        const declaration = held.get(element)?.declaration;
        if (!declaration || !isDrawn(element, pseudo)) continue;
        if (!slots.has(declaration)) slots.set(declaration, []);
        slots.get(declaration).push([scene.ids.get(element), pseudo]);
      }
    }
    for (const [declaration, won] of slots) {
      const { rule, name, important } = declaration;
      const value = authored(rule.style, name);
      for (const [, variable] of value.matchAll(/var\(\s*(--[\w-]+)/g)) waiting.add(variable);
      const { place } = overriding(declaration, property);
      found.push({
        ...place,
        property,
        name,
        authored: value,
        slots: won,
        idle: value.includes("var(") || property.startsWith("--") ? [] : idleVariables(rule, property, won[0]),
        selector: rule.element ? selectorFor(rule.element) : place.selector,
        important: important || !!rule.element,
        inline: !!rule.element,
        size: rule.style.length,
      });
    }
  }
  return found;
}

import { kindOf, matches, native, rootOf, select, tagOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { isUtility, namesOf, selectorFor, selectorForAll } from "../lib/selectors.js";
import { specificityOf } from "../lib/specificity.js";
import { beats, cascade, overriding, winnersOf } from "./cascade.js";
import { hostOf, partsOf } from "./rules.js";

const MOST_RULES = 4;

/** @typedef {{ rule: import("./rules.js").Rule, part: import("./rules.js").Part }} StylingRule */
/** Worked out once for each reading of the cascade. */
let known = { rules: null, styling: new Map(), alike: new Map(), own: new Map(), places: new Map() };

/**
 * For each [element id, pseudo-element, property]: where a declaration could be added so that it wins there.
 * The rules that already style the element come first, then a rule for its like, then one for it alone.
 * Many elements share a place, so the answer is a list of places, and for each question some indexes into it.
 * @param {{ asked: [number, string, string][] }} request
 */
export default function findNewPlaces({ asked }) {
  if (known.rules !== cascade.rules)
    known = {
      rules: cascade.rules,
      styling: findRules(),
      alike: Map.groupBy(scene.ids.keys(), descentOf),
      own: new Map(),
      places: new Map(),
    };
  const indexes = new Map();
  const chosen = asked.map(([id, pseudo, property]) => {
    const element = scene.elements[id];
    const styling = distinct(inOwnRules(element, pseudo, property)).slice(0, MOST_RULES);
    return distinct([...styling, ...(pseudo ? [] : inNewRules(element, property))]).map((place) => {
      if (!indexes.has(place)) indexes.set(place, indexes.size);
      return indexes.get(place);
    });
  });
  return { places: [...indexes.keys()], chosen };
}

const distinct = (places) =>
  places.filter((place, at) => places.findIndex((each) => `${each.slots}` === `${place.slots}`) === at);
const isEmpty = (rule) => !rule.style.length && !rule.nests;

/** The same for elements that were written alike, in like surroundings. @param {Element} element */
function descentOf(element) {
  const parent = native(element).parentElement;
  return [element, parent, parent && native(parent).parentElement].map((each) => each && kindOf(each)).join(" < ");
}

/** @returns {Map<Element, StylingRule[]>} */
function findRules() {
  const styling = new Map();
  for (const rule of cascade.rules) {
    // A utility class does one thing, and is no element's home.
    const isClosed =
      /(^|\.)utilities$/.test(rule.layer) || isUtility(rule.selector) || rule.style.getPropertyPriority(rule.style[0]);
    if (rule.unmet || rule.element || (isClosed && !isEmpty(rule))) continue;
    for (const part of partsOf(rule)) {
      if (/^(\*|:root|html)$/.test(part.base)) continue;
      for (const element of part.elements) {
        if (!scene.ids.has(element)) continue;
        if (!styling.has(element)) styling.set(element, []);
        styling.get(element).push({ rule, part });
      }
    }
  }
  return styling;
}

/** @param {Element} element @param {string} pseudo @param {string} property */
function inOwnRules(element, pseudo, property) {
  const rival = winnersOf(property).get(pseudo)?.get(element);
  const reach = ({ rule }) => rule.parts.reduce((sum, part) => sum + part.elements.length, 0);
  const conditions = ({ rule }) => rule.wrappers.filter((wrapper) => !wrapper.startsWith("@layer")).length;
  // A rule that hides the element does so for a reason, such as a closed menu, and is overridden where that ends.
  const hider = property === "display" && getComputedStyle(element).display === "none" && rival?.declaration.rule;
  return (known.styling.get(element) ?? [])
    .filter(({ rule, part }) => part.pseudo === pseudo && rule !== hider)
    .sort(
      (one, other) =>
        +isEmpty(other.rule) - +isEmpty(one.rule) ||
        conditions(one) - conditions(other) ||
        reach(one) - reach(other) ||
        other.part.specificity - one.part.specificity,
    )
    .flatMap(({ rule, part }) => {
      const ways = (isEmpty(rule) ? [false, true] : [false]).map((important) => ({ rule, name: property, important }));
      const declaration = ways.find((each) => beats({ declaration: each, part }, rival));
      if (!declaration) return [];
      const key = `${rule.order} ${property} ${declaration.important}`;
      if (!known.places.has(key)) {
        const { won, place } = overriding(declaration, property);
        const slots = won
          .filter(([, each]) => scene.ids.has(each))
          .map(([{ part }, each]) => [scene.ids.get(each), part.pseudo]);
        known.places.set(key, { ...place, important: declaration.important, slots, size: +!isEmpty(rule) });
      }
      return [known.places.get(key)];
    });
}

/** @param {Element} element @param {string} property */
function inNewRules(element, property) {
  const rival = winnersOf(property).get("")?.get(element);
  const forced = !!rival && (rival.declaration.important || !!rival.declaration.rule.element);
  const needed = rival && !rival.declaration.rule.layer ? rival.part.specificity : 0;
  // What overrides a rule for some screens is for those screens.
  const wrappers = (rival?.declaration.rule.wrappers ?? []).filter((each) => each.startsWith("@media"));
  return [...withUtility(element, rival?.declaration.rule.selector), ...ownSelectors(element)].map(
    ({ plain, elements, lone }) => {
      let selector = plain;
      for (
        let above = native(element).parentElement;
        above && !forced && specificityOf(selector) < needed;
        above = native(above).parentElement
      ) {
        const name = namesOf(above)[0];
        const longer = [`${name} ${selector}`, selector.replace(/(?<=[\w-]) (?=[^\s>]+$)/, ` ${name} `)];
        selector = longer.find((each) => elements.every((one) => matches(one, each))) ?? selector;
      }
      const important = forced || specificityOf(selector) < needed;
      const slots = elements.filter((each) => scene.ids.has(each)).map((each) => [scene.ids.get(each), ""]);
      const host = hostOf(rootOf(element));
      return { selector: important ? plain : selector, wrappers, host, important, slots, lone };
    },
  );
}

/** Those of its tag among the users of a utility class: `button.py-4`. @param {Element} element @param {string} [utility] */
function withUtility(element, utility) {
  if (!utility || !isUtility(utility)) return [];
  const plain = CSS.escape(tagOf(element)) + utility;
  const elements = select(rootOf(element), plain);
  const isSome = elements.length > 1 && elements.length < select(rootOf(element), utility).length;
  return isSome ? [{ plain, elements, lone: false }] : [];
}

/** Its like in each variant of its parent: `.card > p`, where one card is `.card.dark`. @param {Element} element */
function inVariants(element) {
  const parent = native(element).parentElement;
  const outer = parent && namesOf(parent).find((name) => name.startsWith("."));
  const plain = `${outer} > ${namesOf(element).find((name) => !name.startsWith("#"))}`;
  return outer ? [{ plain, elements: select(rootOf(element), plain) }] : [];
}

/** For all the elements that were written like it, for those among its siblings, and for it alone. @param {Element} element */
function ownSelectors(element) {
  if (!known.own.has(element)) {
    const like = (each) => kindOf(each) === kindOf(element);
    const childrenOf = (each) => [...(native(each)?.children ?? [])];
    const parent = native(element).parentElement;
    const siblings = childrenOf(parent).filter(like);
    const uncles = childrenOf(native(parent)?.parentElement).filter((each) => kindOf(each) === kindOf(parent));
    const cousins = uncles.flatMap(childrenOf).filter(like);
    const alike = known.alike.get(descentOf(element)) ?? [];
    // One tag of a component has the same utility classes wherever it is used.
    const twins = native(element).classList.length > 1 ? scene.elements.filter(like) : [];
    const groups = [twins, alike, cousins, siblings].filter(
      (group, at, all) => group.length > (all[at + 1]?.length ?? 1),
    );
    const shared = [
      ...inVariants(element).filter(({ elements }) => elements.length > alike.length),
      ...groups.map((elements) => ({ plain: selectorForAll(elements), elements })).filter(({ plain }) => plain),
    ];
    // One column of a table, or the first of each row.
    for (const end of siblings.length > 1 ? [":first-child", ":last-child"] : []) {
      const { plain, elements: all = [] } = shared[0] ?? {};
      const elements = all.filter((each) => matches(each, end));
      if (elements.length > 1 && elements.includes(element)) shared.push({ plain: plain + end, elements });
    }
    const own = [...shared, { plain: selectorFor(element), elements: [element] }];
    const most = Math.max(alike.length, cousins.length, siblings.length);
    known.own.set(
      element,
      own.map((each) => ({ ...each, lone: each.elements.length === 1 && most > 1 })),
    );
  }
  return known.own.get(element);
}

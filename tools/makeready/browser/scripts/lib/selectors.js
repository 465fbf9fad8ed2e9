// Selectors that a person would write for elements.

import { attribute, matches, native, rootOf, select, tagOf } from "./dom.js";

const GENERATED = /^(css|sc|jsx|svelte|astro|ng|emotion)-|^s-[\w-]{12}$|-module__|\d{4}|^[_:]|[a-z]\d[a-z]+\d/i;
// People name their own classes `text` and `flex-container` too.
const UTILITY =
  /[:[/.!]|^(col|flex|rounded|border)$|^-?([mp][trblxyse]?|[wh]|gap|text|bg|font|col|flex|items|justify|d|rounded|border)-(?!(container|wrapper|box|content|section|area|card|list|image|img)$)/;
/** Whether a rule's selector is one utility class. @param {string} selector */
export const isUtility = (selector) =>
  /^\.([\w-]|\\.)+$/.test(selector) && UTILITY.test(selector.slice(1)) && !selector.startsWith(".col");
const isReadable = (name) => name.length <= 40 && !GENERATED.test(name);

/** Simple selectors that match `element`, the ones a person would pick first. @param {Element} element @returns {string[]} */
export function namesOf(element) {
  const id = attribute(element, "id");
  const tag = tagOf(element).length > 80 ? "*" : CSS.escape(tagOf(element));
  const written = (attribute(element, "class") ?? "").split(/\s+/).filter(Boolean);
  // styled-components adds a few random letters after each of its `sc-` classes.
  const isStyled = (name) => /^(?=.*[A-Z])[A-Za-z]{4,8}$/.test(name) && written.some((each) => each.startsWith("sc-"));
  const classes = written.filter((name) => isReadable(name) && !isStyled(name));
  const own = classes
    .filter((name) => !UTILITY.test(name))
    .slice(0, 4)
    .map((name) => `.${CSS.escape(name)}`);
  const utilities = classes.filter((name) => UTILITY.test(name) && /^[\w-]+$/.test(name)).slice(0, 3);
  const names = id && isReadable(id) ? [`#${CSS.escape(id)}`] : [];
  names.push(...own, ...own.slice(1).map((name) => own[0] + name));
  names.splice(/^(div|span)$/.test(tag) || own.length ? names.length : 0, 0, tag);
  return [...names, ...utilities.map((name) => `${tag}.${CSS.escape(name)}`)];
}

/** A selector for exactly the elements of `group`, or null if there is no short one. @param {Element[]} group @returns {string | null} */
export function selectorForAll(group) {
  const root = rootOf(group[0]);
  const isExact = (selector) => {
    const found = select(root, selector);
    return found.length === group.length && group.every((element) => matches(element, selector));
  };
  const names = namesOf(group[0]).filter((name) => group.every((element) => matches(element, name)));
  const alone = names.find((name) => !/^(div|span)$/.test(name) && isExact(name));
  if (alone) return alone;
  let above = native(group[0]).parentElement;
  for (let depth = 0; above && depth < 8; above = native(above).parentElement, depth++) {
    for (const outer of namesOf(above).filter((name) => !/^(div|span)$/.test(name))) {
      const joined = names.flatMap((name) => [`${outer} ${name}`, ...(depth ? [] : [`${outer} > ${name}`])]);
      const within = joined.find(isExact);
      if (within) return within;
    }
  }
  return null;
}

/** A selector for `element` alone, within its own document or shadow tree. @param {Element} element @returns {string} */
export function selectorFor(element) {
  const named = selectorForAll([element]);
  if (named) return named;
  const parent = native(element).parentElement;
  const siblings = select(parent ?? rootOf(element), parent ? ":scope > *" : "*");
  const names = namesOf(element).filter((name) => !name.startsWith("#"));
  const isOnly = (selector) => siblings.filter((each) => matches(each, selector)).length === 1;
  const place = [...native(parent ?? rootOf(element)).children].indexOf(element) + 1;
  const position =
    place === 1 ? ":first-child" : native(element).nextElementSibling ? `:nth-child(${place})` : ":last-child";
  const step = names.find(isOnly) ?? names[0] + position;
  const isUnique = (selector) => select(rootOf(element), selector).length === 1;
  // `a:nth-child(2)` may be unique today, but says nothing of where it is.
  if (!parent || (isUnique(step) && step.includes("."))) return step;
  return `${selectorFor(parent)} > ${step}`;
}

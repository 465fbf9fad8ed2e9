import { split } from "../lib/text.js";
import { hostOf, partsOf, readRules } from "./rules.js";

/**
 * @typedef {{ rule: import("./rules.js").Rule, name: string, important: boolean }} Declared
 * @typedef {{ declaration: Declared, part: import("./rules.js").Part }} Claim
 */

/** Filled in by `readCascade`. */
export const cascade = {
  /** @type {import("./rules.js").Rule[]} */
  rules: [],
  /** By physical property. @type {Map<string, Declared[]>} */
  declared: new Map(),
  /** Those that only another view could bring into force. @type {Map<string, Declared[]>} */
  dormant: new Map(),
  /** @type {Map<string, number[]>} */
  layers: new Map(),
  /** @type {Map<string, Map<string, Map<Element, Claim>>>} */
  winners: new Map(),
};

/**
 * Works out which author declaration wins for each property of each element, and how to override it from a
 * stylesheet appended last without touching the elements where it does not win. Other scripts ask `cascade`.
 * @param {{ foreign: Record<string, string>, physical: Record<string, string> }} request
 */
export default function readCascade({ foreign, physical }) {
  const { rules, layers, unread } = readRules(foreign);
  const isMirrored = getComputedStyle(document.body ?? document.documentElement).direction === "rtl";
  const mirror = (name) => name.replace(/left|right/, (side) => (side === "left" ? "right" : "left"));
  const [declared, dormant] = [new Map(), new Map()];
  for (const rule of rules) {
    const table = rule.unmet ? dormant : declared;
    for (const name of rule.style) {
      const twin = Object.hasOwn(physical, name) && physical[name];
      const property = twin ? (isMirrored ? mirror(twin) : twin) : name;
      if (!table.has(property)) table.set(property, []);
      table.get(property).push({ rule, name, important: !!rule.style.getPropertyPriority(name) });
    }
  }
  Object.assign(cascade, { rules, layers, declared, dormant, winners: new Map() });
  return unread;
}

/** A longhand's value as written. Inside a shorthand that uses var(), the browser keeps only the shorthand. */
export function authored(style, name) {
  const own = style.getPropertyValue(name);
  if (own) return own.trim();
  const family = /radius/.test(name) ? "border-radius" : /gap/.test(name) ? "gap" : name.split("-")[0];
  const holders = [name.replace(/-(start|end|color|width)$/, ""), `border-${name.split("-").at(-1)}`, family];
  const holder = holders.find((each) => style.getPropertyValue(each));
  const parts = holder ? split(style.getPropertyValue(holder), " ") : [];
  if (parts.length === 1) return parts[0];
  if (/^(margin|padding)$/.test(holder)) {
    const side = ["top", "right", "bottom", "left"].indexOf(name.split("-")[1]);
    return parts[side] ?? parts[side - 2] ?? parts[0];
  }
  if (/^(margin|padding|gap)/.test(holder)) return parts[+/end|column/.test(name)] ?? "";
  return (/^border.*color$/.test(name) && parts.findLast((part) => part.startsWith("var("))) || "";
}

function layerOrder(one, other) {
  const [a, b] = [one, other].map((layer) => cascade.layers.get(layer) ?? []);
  const differs = [...a, Infinity].findIndex((rank, depth) => rank !== (b[depth] ?? Infinity));
  return differs < 0 ? 0 : (a[differs] ?? Infinity) > (b[differs] ?? Infinity) ? 1 : -1;
}

/** Whether `one` beats `other` when it comes later. @param {Claim} one @param {Claim} other */
function beatsFromBehind({ declaration: one, part }, { declaration: other, part: otherPart }) {
  if (one.important !== other.important) return one.important;
  if (one.rule.element || other.rule.element) return !!one.rule.element;
  // On a host, the page's rules beat the component's own.
  if (one.rule.root !== other.rule.root) return (one.rule.root === document) !== one.important;
  const layered = layerOrder(one.rule.layer, other.rule.layer);
  return layered ? layered > 0 !== one.important : part.specificity >= otherPart.specificity;
}

/** Whether `one` beats `other` where their rules stand. @param {Claim} one @param {Claim | undefined} other */
export function beats(one, other) {
  if (!other) return true;
  const isLater = one.declaration.rule.order >= other.declaration.rule.order;
  return isLater ? beatsFromBehind(one, other) : !beatsFromBehind(other, one);
}

/** By pseudo-element, then by element. @param {string} property */
export function winnersOf(property) {
  if (!cascade.winners.has(property)) {
    const found = new Map();
    for (const declaration of cascade.declared.get(property) ?? []) {
      for (const part of partsOf(declaration.rule)) {
        if (!found.has(part.pseudo)) found.set(part.pseudo, new Map());
        const [held, claim] = [found.get(part.pseudo), { declaration, part }];
        for (const element of part.elements) if (beats(claim, held.get(element))) held.set(element, claim);
      }
    }
    cascade.winners.set(property, found);
  }
  return cascade.winners.get(property);
}

/**
 * How a sheet appended last does what `declaration` does, or would do, where its rule stands: the selector less its
 * unused parts and kept off the elements where another rule wins, and the queries that spare other views' rules.
 * @param {Declared} declaration @param {string} property
 */
export function overriding(declaration, property) {
  const { rule } = declaration;
  /** @type {[Claim, Element][]} */
  const won = [];
  const selectors = partsOf(rule).flatMap((part) => {
    const [claim, held, spared, before] = [
      { declaration, part },
      winnersOf(property).get(part.pseudo),
      new Set(),
      won.length,
    ];
    for (const element of part.elements) {
      const rival = held?.get(element);
      if (rival?.declaration.rule === rule || beats(claim, rival)) won.push([claim, element]);
      else if (beatsFromBehind(claim, rival)) spared.add(rival.part.base);
    }
    if (won.length === before) return [];
    return [spared.size ? `${part.base}:where(:not(${[...spared].join(", ")}))${part.pseudo}` : part.text];
  });
  const place = { selector: selectors.join(", "), wrappers: rule.wrappers, host: hostOf(rule.root) };
  return { won, place: { ...place, guards: guardsOf(won, property), rule: rule.written ?? null, order: rule.order } };
}

/** @param {[Claim, Element][]} won @param {string} property */
function guardsOf(won, property) {
  /** @type {Map<string, Set<Element>>} */
  const lost = new Map();
  for (const declaration of cascade.dormant.get(property) ?? []) {
    for (const part of partsOf(declaration.rule)) {
      const [rival, theirs] = [{ declaration, part }, new Set(part.elements)];
      for (const [claim, element] of won) {
        if (!theirs.has(element) || claim.part.pseudo !== part.pseudo) continue;
        if (beats(claim, rival) || !beatsFromBehind(claim, rival)) continue;
        for (const query of split(declaration.rule.unmet, ","))
          lost.set(query, (lost.get(query) ?? new Set()).add(element));
      }
    }
  }
  return [...lost]
    .filter(([, elements]) => 2 * elements.size > won.length)
    .map(([query]) => `@media ${negated(query)}`);
}

/** @param {string} query */
function negated(query) {
  if (query.startsWith("not ")) return query.slice(4);
  if (!query.startsWith("(")) return `not ${query.replace(/^only /, "")}`;
  return split(query, " ").length > 1 ? `not (${query})` : `not ${query}`;
}

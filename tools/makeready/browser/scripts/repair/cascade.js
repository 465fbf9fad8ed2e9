import { native, select, unlessRefused } from "../lib/dom.js";
import { frozen, ownSheets, parseRules, rulesOf } from "../lib/sheets.js";
import { specificityOf } from "../lib/specificity.js";
import { split } from "../lib/text.js";

const LONGEST_SELECTOR = 1000;
const LOGICAL = { "inline-start": "left", "inline-end": "right", "block-start": "top", "block-end": "bottom" };
const CORNERS = {
  "start-start": "top-left",
  "start-end": "top-right",
  "end-start": "bottom-left",
  "end-end": "bottom-right",
};

/** Filled in by `readCascade`. @type {Record<string, any>} */
export const cascade = {};

/**
 * Works out which author declaration wins for each property of each element, and how to override it from a
 * stylesheet appended last without touching the elements where it does not win. Other scripts ask `cascade`.
 * @param {{ foreign: Record<string, string> }} request
 */
export default async function readCascade({ foreign }) {
  const physical = (name) =>
    name.startsWith("--")
      ? name
      : name
          .replace(/(inline|block)-(start|end)/, (side) => LOGICAL[side])
          .replace(/(start|end)-(start|end)/, (corner) => CORNERS[corner])
          .replace("inline-size", "width")
          .replace("block-size", "height");

  /** A longhand's value as written. Inside a shorthand that uses var(), the browser keeps only the shorthand. */
  function authored(style, name) {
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

  const declared = new Map();
  const layers = new Map();
  const unread = [];
  let order = 0;
  function addRule(style, selector, wrappers, layer, extra) {
    const rule = { style, selector, wrappers, layer, order: order++, ...extra };
    for (const name of style) {
      const property = physical(name);
      if (!declared.has(property)) declared.set(property, []);
      declared.get(property).push({ rule, name, important: !!style.getPropertyPriority(name) });
    }
    return rule;
  }
  const rules = [];
  const nameLayer = (outer, name) => {
    const path = outer ? `${outer}.${name}` : name;
    if (!layers.has(path)) layers.set(path, [...(layers.get(outer) ?? []), layers.size]);
    return path;
  };
  function walk(list, wrappers, layer, parent) {
    for (const rule of list) {
      if (rule instanceof CSSStyleRule) {
        const outer = parent && (split(parent, ",").length > 1 ? `:is(${parent})` : parent);
        const selector = parent ? rule.selectorText.replaceAll("&", outer) : rule.selectorText;
        rules.push(addRule(rule.style, selector, wrappers, layer, { written: rule.selectorText }));
        if (rule.cssRules.length) walk(rule.cssRules, wrappers, layer, selector);
      } else if (rule instanceof CSSMediaRule) {
        if (matchMedia(rule.conditionText).matches)
          walk(rule.cssRules, [...wrappers, `@media ${rule.conditionText}`], layer, parent);
      } else if (rule instanceof CSSSupportsRule) {
        if (CSS.supports(rule.conditionText)) walk(rule.cssRules, wrappers, layer, parent);
      } else if (rule instanceof CSSLayerBlockRule) {
        const named = rule.name ? [...wrappers, `@layer ${rule.name}`] : wrappers;
        walk(rule.cssRules, named, nameLayer(layer, rule.name || `(${order})`), parent);
      } else if (rule instanceof CSSLayerStatementRule) {
        for (const name of rule.nameList) nameLayer(layer, name);
      } else if (rule instanceof CSSImportRule) {
        const inLayer = rule.layerName
          ? [[...wrappers, `@layer ${rule.layerName}`], nameLayer(layer, rule.layerName)]
          : [wrappers, layer];
        if (rule.styleSheet) read(rule.styleSheet, ...inLayer);
      } else if (rule.style && parent) {
        rules.push(addRule(rule.style, parent, wrappers, layer, { written: parent }));
      }
    }
  }
  function read(sheet, wrappers, layer) {
    if (sheet.disabled || !matchMedia(sheet.media.mediaText).matches) return;
    const list = rulesOf(sheet) ?? (sheet.href in foreign ? parseRules(foreign[sheet.href]) : null);
    if (!list) return void unread.push(sheet.href);
    walk(list, wrappers, layer, null);
  }
  const ours = new Set([...ownSheets.values(), frozen]);
  for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets])
    if (!ours.has(sheet)) read(sheet, [], "");
  for (const element of select(document, "[style]")) addRule(native(element).style, "", [], "", { element });

  const usedClasses = new Set(select(document, "[class]").flatMap((element) => [...native(element).classList]));
  /** The parts of a rule's selector list that match something now. */
  function partsOf(rule) {
    if (rule.element) rule.parts ??= [{ pseudo: "", elements: [rule.element], specificity: 1e9 }];
    rule.parts ??= split(rule.selector, ",").flatMap((text) => {
      // An edit repeats these in the reply. Without this rule, it is tried under a selector of ours.
      if (text.length + rule.wrappers.join().length > LONGEST_SELECTOR) return [];
      const leading = /^\.([\w-]+)(?![\\\w\u0080-\uffff-])/.exec(text);
      if (leading && !usedClasses.has(leading[1])) return [];
      const [, start, pseudo = ""] = /^(.*?)(::(?:before|after|placeholder|marker))?$/s.exec(text);
      const base = /(^|[\s>+~])$/.test(start) ? `${start}*` : start;
      const elements = unlessRefused(["SyntaxError"], () => select(document, base), []);
      if (!elements.length) return [];
      // Asked only where rules compete, since the browser has to be.
      return [
        {
          text,
          base,
          pseudo,
          elements,
          get specificity() {
            return specificityOf(base) + (pseudo ? 1 : 0);
          },
        },
      ];
    });
    return rule.parts;
  }

  function layerOrder(one, other) {
    const [a, b] = [one, other].map((layer) => layers.get(layer) ?? []);
    const differs = [...a, Infinity].findIndex((rank, depth) => rank !== (b[depth] ?? Infinity));
    return differs < 0 ? 0 : (a[differs] ?? Infinity) > (b[differs] ?? Infinity) ? 1 : -1;
  }
  /** Whether `one` beats `other` when it comes later. */
  function beats(one, other) {
    if (one.declaration.important !== other.declaration.important) return one.declaration.important;
    if (one.declaration.rule.element || other.declaration.rule.element) return !!one.declaration.rule.element;
    const layered = layerOrder(one.declaration.rule.layer, other.declaration.rule.layer);
    if (layered) return layered > 0 !== one.declaration.important;
    return one.part.specificity >= other.part.specificity;
  }

  const winners = new Map();
  /** pseudo -> element -> {declaration, part} */
  function winnersOf(property) {
    if (!winners.has(property)) {
      const found = new Map();
      for (const declaration of declared.get(property) ?? []) {
        for (const part of partsOf(declaration.rule)) {
          if (!found.has(part.pseudo)) found.set(part.pseudo, new Map());
          const [held, claim] = [found.get(part.pseudo), { declaration, part }];
          for (const element of part.elements)
            if (!held.has(element) || beats(claim, held.get(element))) held.set(element, claim);
        }
      }
      winners.set(property, found);
    }
    return winners.get(property);
  }

  /** The rule's selector, less its unused parts, and kept off the elements where a later rule now wins. */
  function overriding(declaration, property) {
    const held = winnersOf(property);
    const wins = (part, element) => held.get(part.pseudo)?.get(element)?.declaration.rule === declaration.rule;
    const parts = partsOf(declaration.rule).filter((part) => part.elements.some((element) => wins(part, element)));
    return parts
      .map((part) => {
        const rivals = part.elements
          .filter((element) => !wins(part, element))
          .map((element) => held.get(part.pseudo).get(element));
        const spared = new Set(
          rivals.filter((rival) => beats({ declaration, part }, rival)).map((rival) => rival.part.base),
        );
        return spared.size ? `${part.base}:where(:not(${[...spared].join(", ")}))${part.pseudo}` : part.text;
      })
      .join(", ");
  }

  Object.assign(cascade, { rules, declared, partsOf, winnersOf, overriding, authored, homes: null, own: null });
  return unread;
}

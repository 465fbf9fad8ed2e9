// The page's style rules, in the order of the cascade, and the elements that each one matches.

import { native, rootOf, roots, select, tagOf, unlessRefused } from "../lib/dom.js";
import { frozen, ownSheet, ownSheets, parseRules, rulesOf, shadowSheets } from "../lib/sheets.js";
import { specificityOf } from "../lib/specificity.js";
import { split } from "../lib/text.js";

const LONGEST_SELECTOR = 1000;
// Conditions that another view of the same page could meet.
const OTHER_VIEW = /width|prefers-color-scheme/;

/**
 * @typedef {{ text?: string, base?: string, pseudo: string, elements: Element[], specificity: number }} Part
 * @typedef {{
 *   style: CSSStyleDeclaration, selector: string, wrappers: string[], layer: string, order: number,
 *   root: Document | ShadowRoot, unmet?: string, written?: string, nests?: boolean, element?: Element, parts?: Part[],
 * }} Rule `unmet` is the media query that keeps it from applying in this view.
 * @typedef {Pick<Rule, "wrappers" | "layer" | "root" | "unmet">} Setting
 */

/** @param {Record<string, string>} foreign The text of sheets that scripts may not read, by URL. */
export function readRules(foreign) {
  /** @type {Rule[]} */
  const rules = [];
  /** @type {Map<string, number[]>} */
  const layers = new Map();
  const unread = [];
  const add = (style, selector, setting, more) =>
    rules.push({ style, selector, ...setting, order: rules.length, ...more });
  const inside = (setting, wrapper) => ({ ...setting, wrappers: [...setting.wrappers, wrapper] });
  function inLayer(setting, name) {
    const layer = [setting.layer, name || `(${rules.length})`].filter(Boolean).join(".");
    if (!layers.has(layer)) layers.set(layer, [...(layers.get(setting.layer) ?? []), layers.size]);
    return { ...(name ? inside(setting, `@layer ${name}`) : setting), layer };
  }
  /** @param {CSSRuleList} list @param {Setting} setting @param {string | null} parent */
  function walk(list, setting, parent) {
    for (const rule of list) {
      if (rule instanceof CSSStyleRule) {
        const outer = parent && (split(parent, ",").length > 1 ? `:is(${parent})` : parent);
        const written = rule.selectorText;
        const selector = parent ? written.replaceAll("&", outer) : written;
        const nests = rule.cssRules.length > 0;
        add(rule.style, selector, setting, { written, nests });
        if (nests) walk(rule.cssRules, setting, selector);
      } else if (rule instanceof CSSMediaRule) {
        const [query, within] = [rule.conditionText, inside(setting, `@media ${rule.conditionText}`)];
        if (matchMedia(query).matches) walk(rule.cssRules, within, parent);
        else if (OTHER_VIEW.test(query)) walk(rule.cssRules, { unmet: query, ...within }, parent);
      } else if (rule instanceof CSSContainerRule) {
        walk(rule.cssRules, inside(setting, `@container ${rule.conditionText}`), parent);
      } else if (rule instanceof CSSSupportsRule) {
        if (CSS.supports(rule.conditionText)) walk(rule.cssRules, setting, parent);
      } else if (rule instanceof CSSLayerBlockRule) {
        walk(rule.cssRules, inLayer(setting, rule.name), parent);
      } else if (rule instanceof CSSLayerStatementRule) {
        for (const name of rule.nameList) inLayer(setting, name);
      } else if (rule instanceof CSSImportRule) {
        if (rule.styleSheet) read(rule.styleSheet, rule.layerName ? inLayer(setting, rule.layerName) : setting);
      } else if (parent && "style" in rule) {
        add(rule.style, parent, setting, { written: parent });
      }
    }
  }
  /** @param {CSSStyleSheet} sheet @param {Setting} setting */
  function read(sheet, setting) {
    if (sheet.disabled || !matchMedia(sheet.media.mediaText).matches) return;
    const list = rulesOf(sheet) ?? (sheet.href in foreign ? parseRules(foreign[sheet.href]) : null);
    if (list) walk(list, setting, null);
    else unread.push(sheet.href);
  }
  const ours = new Set([...ownSheets.values(), ...shadowSheets.values(), frozen]);
  for (const root of roots()) {
    const setting = { wrappers: [], layer: "", root };
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) if (!ours.has(sheet)) read(sheet, setting);
  }
  for (const element of select(document, "[style]"))
    add(native(element).style, "", { wrappers: [], layer: "", root: document }, { element });
  usedClasses = new Set(select(document, "[class]").flatMap((element) => [...native(element).classList]));
  return { rules, layers, unread };
}

let usedClasses = new Set();

/** The parts of a rule's selector list that match something now. @param {Rule} rule */
export function partsOf(rule) {
  if (rule.element) rule.parts ??= [{ pseudo: "", elements: [rule.element], specificity: 1e9 }];
  rule.parts ??= split(rule.selector, ",").flatMap((text) => {
    // An edit repeats these in the reply. Without this rule, it is tried under a selector of ours.
    if (text.length + rule.wrappers.join().length > LONGEST_SELECTOR) return [];
    const leading = /^\.([\w-]+)(?![\\\w\u0080-\uffff-])/.exec(text);
    if (leading && rule.root === document && !usedClasses.has(leading[1])) return [];
    const [, start, pseudo = ""] = /^(.*?)(::(?:before|after|placeholder|marker))?$/s.exec(text);
    const base = /(^|[\s>+~])$/.test(start) ? `${start}*` : start;
    const elements = inContainers(rule, matched(rule.root, base));
    if (!elements.length) return [];
    return [
      {
        text,
        base,
        pseudo,
        elements,
        // Asked only where rules compete, since the browser has to be.
        get specificity() {
          return specificityOf(base) + (pseudo ? 1 : 0);
        },
      },
    ];
  });
  return rule.parts;
}

/** @param {Rule["root"]} root @param {string} selector @returns {Element[]} */
function matched(root, selector) {
  if (root instanceof ShadowRoot && selector === ":host") return [root.host];
  return unlessRefused(["SyntaxError"], () => select(root, selector), []);
}

/** No script can ask whether a container query holds, so a rule of ours marks where it does. @param {Rule} rule @param {Element[]} elements */
function inContainers(rule, elements) {
  const queries = rule.wrappers.filter((wrapper) => wrapper.startsWith("@container"));
  if (!queries.length || !elements.length) return elements;
  const sheet = ownSheet("probe", rule.root);
  sheet.replaceSync(`* { --makeready-met: 0 } ${queries.join("{")}{ * { --makeready-met: 1 }`);
  const met = elements.filter((element) => getComputedStyle(element).getPropertyValue("--makeready-met") === "1");
  sheet.replaceSync("");
  return met;
}

/** The tag of the component whose own sheet holds what styles `element`, or "". @param {Element | ShadowRoot | Document} node */
export function hostOf(node) {
  const { host } = rootOf(node);
  return host ? tagOf(host) : "";
}

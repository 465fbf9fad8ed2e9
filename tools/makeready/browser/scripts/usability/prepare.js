import { elements, native, rectOf, select } from "../lib/dom.js";
import { rulesOf } from "../lib/sheets.js";

/**
 * Says what the page declares about widths.
 * @param {{ foreign: Record<string, string> }} request
 */
export default function prepare({ foreign }) {
  const queries = [];
  /** @param {CSSStyleSheet} sheet */
  function read(sheet) {
    queries.push(sheet.media.mediaText);
    const rules = rulesOf(sheet);
    if (rules) gather(rules);
    else if (sheet.href in foreign) queries.push(...(foreign[sheet.href].match(/(?<=@media)[^{]*/g) ?? []));
  }
  function gather(rules) {
    for (const rule of rules) {
      if (rule instanceof CSSMediaRule) queries.push(rule.conditionText);
      if (rule instanceof CSSImportRule && rule.styleSheet) read(rule.styleSheet);
      else if (rule.cssRules?.length) gather(rule.cssRules);
    }
  }
  for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) read(sheet);
  return {
    queries: queries.filter((query) => query.includes("width")),
    is_scalable: select(document, "meta[name=viewport]").some((meta) =>
      /device-width|initial-scale/.test(meta.content),
    ),
    is_scripted: document.scripts.length > 0,
    waits: elements().some(isWaiting),
  };
}

/** For its turn to be loaded, painted or revealed. @param {import("../lib/dom.js").PageElement} element */
function isWaiting(element) {
  if (element instanceof HTMLImageElement && !(element.complete && element.currentSrc)) return true;
  const { opacity, visibility, contentVisibility } = getComputedStyle(element);
  const isHidden = opacity === "0" || visibility === "hidden";
  return (
    contentVisibility === "auto" || (isHidden && rectOf(element).top > 0 && /\S/.test(native(element).textContent))
  );
}

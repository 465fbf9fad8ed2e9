// The stylesheets that we add to a page, and reading those that it has.

import { unlessRefused } from "./dom.js";

/** By layer. They are constructed, so a content security policy cannot stop them. @type {Map<string, CSSStyleSheet>} */
export const ownSheets = new Map();
/** Holds transitions and the caret still. */
export const frozen = new CSSStyleSheet();

/** Our sheet of that name, adopted after those that the document has so far. @param {string} layer */
export function ownSheet(layer) {
  const sheet = ownSheets.get(layer) ?? new CSSStyleSheet();
  ownSheets.set(layer, sheet);
  if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
  return sheet;
}

/** Null for a sheet from another origin. @param {CSSStyleSheet} sheet */
export const rulesOf = (sheet) => unlessRefused(["SecurityError", "InvalidAccessError"], () => sheet.cssRules, null);

/** @param {string} css */
export function parseRules(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet.cssRules;
}

// The stylesheets that we add to a page, and reading those that it has.

import { unlessRefused } from "./dom.js";

/** By layer. They are constructed, so a content security policy cannot stop them. @type {Map<string, CSSStyleSheet>} */
export const ownSheets = new Map();
/** Holds transitions and the caret still. */
export const frozen = new CSSStyleSheet();

/** Like `ownSheets`, for the shadow trees. @type {Map<string, CSSStyleSheet>} */
export const shadowSheets = new Map();

/** Our sheet of that name, adopted after those that `root` has so far. @param {string} layer @param {Document | ShadowRoot} root */
export function ownSheet(layer, root = document) {
  const sheets = root === document ? ownSheets : shadowSheets;
  const sheet = sheets.get(layer) ?? new CSSStyleSheet();
  sheets.set(layer, sheet);
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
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
